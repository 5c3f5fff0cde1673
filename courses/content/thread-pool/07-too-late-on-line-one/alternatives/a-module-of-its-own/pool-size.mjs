process.env.UV_THREADPOOL_SIZE = '4';
