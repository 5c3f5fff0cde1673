// The functions of engine/natives.wat, in its order. They trust their arguments: never hand one to a program.
/* global NATIVES */
export const [
  write, // (name, ...primitives): append a record to the outbox
  wait, // (): park until Python replies
  runJob, // (): run the oldest promise job; 0 if there was none
  jobsQueued, // (): how many promise jobs have ever been queued
  evaluate, // (source, filename)
  compileModule, // (source, name): the module
  evaluateModule, // (module): a promise
  importMeta, // (module)
  namespace, // (module)
  promiseState, // (promise): PENDING, 1 or REJECTED
  promiseResult, // (promise)
  classId, // (value): equal for objects of one built-in kind, whatever their prototypes; 0 for primitives
  proxyTarget, // (proxy)
  proxyHandler, // (proxy)
  detach, // (arrayBuffer)
  address, // (arrayBuffer): where its bytes are
  encodeUtf8, // (string): an ArrayBuffer. Lone surrogates are encoded as they are
  decodeUtf8, // (arrayBuffer, offset, length), both small integers
  roomyHook, // (): a function that calls main.js's last hook even when the stack has overflowed
  runBytecode, // (arrayBuffer): the value of a script that sandbox.py compiled
] = NATIVES;

export const [PENDING, REJECTED] = [0, 2];
