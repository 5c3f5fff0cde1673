import './pool-size.mjs';
import { start } from './app.mjs';

await start();
