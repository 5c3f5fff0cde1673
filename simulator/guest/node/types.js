// util.types. The engine knows each object's kind, whatever has been done to its prototype.
import { classId, compileModule, namespace } from '../core/natives.js';

function like(...samples) {
  const kinds = { __proto__: null };
  for (const sample of samples) kinds[classId(sample)] = true;
  return (value) => classId(value) in kinds;
}

const TYPED_ARRAYS = [
  Uint8Array, Uint8ClampedArray, Uint16Array, Uint32Array, Int8Array, Int16Array, Int32Array,
  Float16Array, Float32Array, Float64Array, BigInt64Array, BigUint64Array,
];
const typedArrays = TYPED_ARRAYS.map((Type) => new Type(0));
const [buffer, shared] = [new ArrayBuffer(0), new SharedArrayBuffer(0)];
const asyncGenerator = async function* () {};
const generator = function* () {};

/** crypto's keys. A KeyObject has its `type`, and its `secret` bytes or its `pair`; a CryptoKey has `usages`. */
export const keys = new WeakMap();

export default {
  isArgumentsObject: like(Function('return arguments')(), Function('"use strict"; return arguments')()),
  isArrayBuffer: like(buffer),
  isAsyncFunction: like(async () => {}, asyncGenerator),
  isBigIntObject: like(Object(0n)),
  isBooleanObject: like(Object(false)),
  isDate: like(new Date(0)),
  isExternal: () => false,
  isGeneratorFunction: like(generator, asyncGenerator),
  isGeneratorObject: like(generator(), asyncGenerator()),
  isMap: like(new Map()),
  isMapIterator: like(new Map().keys()),
  isModuleNamespaceObject: like(namespace(compileModule('', 'node:internal/empty'))),
  isNativeError: like(new Error()),
  isNumberObject: like(Object(0)),
  isPromise: like(Promise.resolve()),
  isProxy: like(new Proxy({}, {})),
  isRegExp: like(/./),
  isSet: like(new Set()),
  isSetIterator: like(new Set().keys()),
  isSharedArrayBuffer: like(shared),
  isStringObject: like(Object('')),
  isSymbolObject: like(Object(Symbol())),
  isWeakMap: like(new WeakMap()),
  isWeakSet: like(new WeakSet()),
  isAnyArrayBuffer: like(buffer, shared),
  isBoxedPrimitive: like(...[0n, false, 0, '', Symbol()].map(Object)),
  isArrayBufferView: like(new DataView(buffer), ...typedArrays),
  isDataView: like(new DataView(buffer)),
  isTypedArray: like(...typedArrays),
  ...Object.fromEntries(typedArrays.map((sample) => [`is${sample.constructor.name}`, like(sample)])),
  isKeyObject: (value) => Boolean(keys.get(value)?.type),
  isCryptoKey: (value) => Boolean(keys.get(value)?.usages),
};
