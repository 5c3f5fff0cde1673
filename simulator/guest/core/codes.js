// Node's own errors: a built-in type with a `code`.

export function nodeError(Type, code, message) {
  const error = new Type(message);
  error.stack = error.stack.replace(`${Type.name}:`, `${Type.name} [${code}]:`);
  error.code = code;
  return error;
}

export function validateFunction(value, name) {
  if (typeof value === 'function') return;
  throw nodeError(TypeError, 'ERR_INVALID_ARG_TYPE', `The "${name}" argument must be of type function.`);
}
