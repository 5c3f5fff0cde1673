globalThis.Atomics = {};
globalThis.URL = class URL {};
