// What the engine has and V8 does not. Call this last, once the bindings have taken what they use.
export function hideEngineExtras() {
  const extras = [
    [globalThis, 'InternalError'],
    [Function.prototype, 'fileName lineNumber columnNumber'],
    [Uint8Array, 'fromBase64 fromHex'],
    [Uint8Array.prototype, 'toBase64 toHex setFromBase64 setFromHex'],
    [ArrayBuffer.prototype, 'immutable sliceToImmutable transferToImmutable'],
    [Math, 'sumPrecise'],
    [Iterator, 'concat zip zipKeyed'],
    [Iterator.prototype, 'chunks windows includes join'],
    [Map.prototype, 'getOrInsert getOrInsertComputed'],
    [WeakMap.prototype, 'getOrInsert getOrInsertComputed'],
  ];
  for (const [owner, names] of extras) for (const name of names.split(' ')) delete owner[name];
}
