// URL and URLSearchParams are whatwg-url's, with Node's errors and its way of printing them.
import loadLegacy from 'lazy:./url_legacy.js';
import urls from 'whatwg-url/lib/URL.js';
import searches from 'whatwg-url/lib/URLSearchParams.js';
import { invalidArgType, missingArgs, nodeError, validateString } from '../core/codes.js';
import { lazyClass } from '../core/lazy.js';
import { inspect, inspectAs } from './inspect.js';
import path from './path.js';

const realm = { Array, Object, String, TypeError };
urls.install(realm, ['Window']);
searches.install(realm, ['Window']);

export const { URLSearchParams } = realm;

export const URL = new Proxy(realm.URL, {
  construct(Port, values, newTarget) {
    if (!values.length) throw missingArgs('url');
    if (Port.canParse(...values)) return Reflect.construct(Port, values, newTarget);
    const error = Object.assign(new TypeError('Invalid URL'), { code: 'ERR_INVALID_URL', input: `${values[0]}` });
    throw values[1] === undefined ? error : Object.assign(error, { base: `${values[1]}` });
  },
});
URL.prototype.constructor = URL;

const SHOWN = 'href origin protocol username password host hostname port pathname search searchParams hash'.split(' ');

URL.prototype[inspect.custom] = function (depth, options) {
  return depth < 0
    ? this.href
    : inspectAs(this, Object.fromEntries(SHOWN.map((key) => [key, this[key]])), depth, options);
};

URLSearchParams.prototype[inspect.custom] = function (depth, options) {
  if (depth < 0) return options.stylize('[Object]', 'special');
  const pairs = [...this].map(([name, value]) => `${inspect(name, options)} => ${inspect(value, options)}`);
  if (!pairs.length) return 'URLSearchParams {}';
  const line = pairs.join(', ');
  return line.length > options.breakLength
    ? `URLSearchParams {\n  ${pairs.join(',\n  ')} }`
    : `URLSearchParams { ${line} }`;
};

export const isURL = (value) => urls.is(value);

export function fileURLToPath(given) {
  if (typeof given !== 'string' && !isURL(given)) throw invalidArgType('path', ['string', 'URL'], given);
  const { protocol, hostname, pathname } = new URL(given);
  if (protocol !== 'file:') throw nodeError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
  if (hostname)
    throw nodeError(TypeError, 'ERR_INVALID_FILE_URL_HOST', 'File URL host must be "localhost" or empty on linux');
  if (/%2f/i.test(pathname)) {
    throw nodeError(TypeError, 'ERR_INVALID_FILE_URL_PATH', 'File URL path must not include encoded / characters');
  }
  return decodeURIComponent(pathname);
}

function pathToFileURL(given) {
  validateString(given, 'path');
  const absolute = path.resolve(given).replace(/\/?$/, (slash) => (given.endsWith('/') ? '/' : slash));
  return new URL(`file://${absolute.replace(/[%\\\n\r\t?# [\]^|]/g, encodeURIComponent).replaceAll('~', '%7E')}`);
}

export default {
  URL,
  URLSearchParams,
  Url: lazyClass(() => loadLegacy().default.Url),
  fileURLToPath,
  pathToFileURL,
  format: (...values) => loadLegacy().default.format(...values),
  parse: (...values) => loadLegacy().default.parse(...values),
  resolve: (...values) => loadLegacy().default.resolve(...values),
};
