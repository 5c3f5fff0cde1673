process.env.UV_THREADPOOL_SIZE = '64';

import { start } from './app.mjs';

await start();
