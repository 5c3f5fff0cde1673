// The modules that `require` and `import` know by name.
const modules = { __proto__: null };

export const builtinNames = [];

export function defineBuiltins(named) {
  Object.assign(modules, named);
  builtinNames.push(...Object.keys(named));
}

/** The module's exports, or undefined if Node has no such module. */
export const builtin = (name) => (typeof name === 'string' ? modules[name.replace(/^node:/, '')] : undefined);
