// DOMException. The engine's own is not an Error to `util.inspect`, and has no stack in V8's form.
const Native = globalThis.DOMException;

export class DOMException extends Error {
  #message;
  #name;

  constructor(message = '', options = 'Error') {
    const detailed = typeof options === 'object' && options !== null;
    super(undefined, detailed ? options : undefined);
    this.#message = `${message}`;
    this.#name = `${detailed ? (options.name ?? 'Error') : options}`;
  }

  get name() {
    return this.#name;
  }

  get message() {
    return this.#message;
  }

  get code() {
    return new Native('', this.#name).code;
  }
}

Object.defineProperty(DOMException.prototype, Symbol.toStringTag, { value: 'DOMException', configurable: true });
for (const name of ['name', 'message', 'code'])
  Object.defineProperty(DOMException.prototype, name, { enumerable: true });
for (const name of Object.getOwnPropertyNames(Native).filter((key) => key.endsWith('_ERR'))) {
  const constant = { value: Native[name], enumerable: true };
  Object.defineProperty(DOMException, name, constant);
  Object.defineProperty(DOMException.prototype, name, constant);
}
