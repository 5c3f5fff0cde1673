// Talking to Python. Only primitives cross, so nothing that a program does to prototypes can reach a request.
import { address, wait, write } from './natives.js';

const NativeArrayBuffer = ArrayBuffer;
const { apply } = Reflect;

/** How many requests have been made. */
export let requests = 0;

/** Make a request without waiting for it. */
export function send(...request) {
  requests++;
  apply(write, undefined, request);
}

/** Make a request, and return Python's reply. */
export function call(...request) {
  requests++;
  apply(write, undefined, request);
  return wait();
}

/** The ArrayBuffer for a blob in a reply; see node/blobs.py. */
export function takeBytes(blob) {
  const buffer = new NativeArrayBuffer(blob[1]);
  call('blob', blob[0], address(buffer));
  return buffer;
}

/** A built-in getter as a function of its object, which works whatever a program does to the prototype. */
export const getter = (prototype, name) =>
  Function.prototype.call.bind(Object.getOwnPropertyDescriptor(prototype, name).get);
const TypedArray = Object.getPrototypeOf(Uint8Array.prototype);
const [bufferOf, offsetOf] = [getter(TypedArray, 'buffer'), getter(TypedArray, 'byteOffset')];

/** A typed array's true size, whatever its prototype says. */
export const sizeOf = getter(TypedArray, 'byteLength');

/** Where a typed array's bytes are. Pass this and `sizeOf` to `call`, never to `send`: the bytes may move or go. */
export const addressOf = (view) => address(bufferOf(view)) + offsetOf(view);
