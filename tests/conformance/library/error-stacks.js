const top = (error, n = 2) => error.stack.split('\n').slice(0, n).join('|').replace(/\(?\/[^|]*:(\d+):\d+\)?/g, '@$1');
class HttpError extends Error {
  constructor(status) {
    super(`status ${status}`);
    this.name = 'HttpError';
  }
}
function request() { return new HttpError(404); }
console.log(top(request(), 3), top(new TypeError('t')), Object.getOwnPropertyNames(new RangeError('r', { cause: 1 })).sort());
console.log('stack' in Error.prototype, TypeError.prototype.constructor === TypeError, TypeError.length, new TypeError().message);
function Legacy() { this.message = 'old'; Error.captureStackTrace(this, Legacy); }
function make() { return new Legacy(); }
console.log(top(make()));
class Service { constructor() { this.error = new Error('inside'); } }
console.log(top(new Service().error));
const changed = new Error('first');
changed.stack = 'mine';
console.log(changed.stack, changed, Object.keys(changed), JSON.stringify(changed));
try { throw { plain: true }; } catch (thrown) { console.log(Reflect.ownKeys(thrown)); }
const original = Error.prepareStackTrace;
Error.prepareStackTrace = (error, sites) => sites;
const [site] = (function where() { return new Error().stack; })();
Error.prepareStackTrace = original;
console.log(site.getFunctionName(), site.getLineNumber(), site.getFileName() === __filename, site.isEval());
try { (function deep() { deep(); })(); } catch (error) { console.log(top(error), error instanceof RangeError); }
try { Buffer.alloc(-1); } catch (error) { console.log(top(error, 1)); }
Error.stackTraceLimit = 0;
console.log(new Error('outer', { cause: request() }), [Object.assign(new TypeError('t'), { code: 'E' })]);
console.log(new AggregateError([new Error('a')], 'all'), new (class Custom extends Error {})('c'), new DOMException('d', 'AbortError'));
console.log(typeof InternalError, make.fileName, Math.sumPrecise, Uint8Array.fromHex, `${TypeError}`);
