process.env.UV_THREADPOOL_SIZE = '4';

import './settings.mjs';

const { start } = await import('./app.mjs');
await start();
