process.env.UV_THREADPOOL_SIZE = '4';

import { start } from './app.mjs';

await start();
