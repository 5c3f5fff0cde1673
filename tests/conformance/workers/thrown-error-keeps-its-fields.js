// Unlike a posted error, one that ends a worker keeps its name and its own fields.
const { Worker, isMainThread } = require('node:worker_threads');

class QuotaError extends TypeError {
  name = 'QuotaError';
  limit = 10;
}

if (isMainThread) {
  new Worker(__filename).on('error', (error) => {
    console.log(error.name, error.message, error.limit, error instanceof TypeError, Object.keys(error));
    new Worker('./missing.js').on('error', (next) => console.log(next.code)).on('exit', console.log);
  });
} else {
  Promise.reject(new QuotaError('over quota'));
}
