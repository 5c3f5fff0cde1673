// node:path, for POSIX: npm's port, with the errors and the few changes that Node has had since.
import port from 'path-browserify';
import { validateObject, validateString } from '../core/codes.js';

/** The working directory. It never changes. */
export const CWD = '/app';

/** `nameOf` gives an argument's name from its position. The first `required` may not be left out. */
function checked(name, required, nameOf, method = port[name]) {
  return {
    [name](...paths) {
      for (let i = 0; i < Math.max(required, paths.length); i++) validateString(paths[i], nameOf(i));
      return method.apply(port, paths);
    },
  }[name];
}

const ofOnePath = (name) =>
  ({
    [name](path) {
      validateString(path, 'path');
      return port[name](path);
    },
  })[name];

const path = {
  resolve: checked(
    'resolve',
    0,
    (i) => `paths[${i}]`,
    (...paths) => port.resolve(CWD, ...paths),
  ),
  normalize: ofOnePath('normalize'),
  isAbsolute: ofOnePath('isAbsolute'),
  join: checked('join', 0, () => 'path'),
  relative: checked(
    'relative',
    2,
    (i) => (i ? 'to' : 'from'),
    (from, to) => port.relative(path.resolve(from), path.resolve(to)),
  ),
  toNamespacedPath: (given) => given,
  dirname: ofOnePath('dirname'),
  basename(given, suffix) {
    if (suffix !== undefined) validateString(suffix, 'suffix');
    validateString(given, 'path');
    return port.basename(given, suffix);
  },
  extname: ofOnePath('extname'),
  format(parts) {
    validateObject(parts, 'pathObject');
    return port.format({ ...parts, ext: parts.ext && `${parts.ext}`.replace(/^\.?/, '.') });
  },
  parse: ofOnePath('parse'),
  sep: '/',
  delimiter: ':',
};
path.posix = path;

export default path;
