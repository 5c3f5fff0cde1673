// util.inspect and util.format: Node's own code, from npm.
import '../core/placeholders.js';
import port from 'node-inspect-extracted';

export const { format, formatWithOptions, getStringWidth, inspect, stripVTControlCharacters } = port;

for (const [name, value] of Object.entries({ format, formatWithOptions, inspect, stripVTControlCharacters })) {
  Object.defineProperty(value, 'name', { value: name }); // the port is minified
}

/** For the `inspect.custom` of a class whose state is private: its name, then the `fields` to show. */
export function inspectAs(object, fields, depth, options) {
  const { name } = object.constructor;
  if (depth < 0) return options.stylize(`[${name}]`, 'special');
  const Named = { [name]: class {} }[name];
  return inspect(Object.assign(new Named(), fields), { ...options, depth });
}
