process.env.UV_THREADPOOL_SIZE = '4';

const { start } = await import('./app.mjs');

await start();
