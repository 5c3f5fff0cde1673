// node-inspect-extracted reads this while it loads, which is before the real one is defined.
globalThis.Atomics ??= {};
