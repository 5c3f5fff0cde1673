import { setImmediate as nextTurn } from 'node:timers/promises';
import { start } from './app.mjs';

process.env.UV_THREADPOOL_SIZE = '4';
await nextTurn();
await start();
