// Counts what waits in each stream, for the trace. ports/stream_patches.mjs has the streams call it.
//
// The counts are kept apart from a stream's own, which a program can change. This file is in the main bundle
// so that it takes what it uses before any program has run.
import { send, sizeOf } from '../core/host.js';
import { here } from '../core/stack.js';
import types from './types.js';

const { isTypedArray } = types;
const { abs, max } = Math;
/** What a chunk counts as if it is neither bytes nor text. */
const OBJECT = 64;
/** A change is reported once it is this share of the size, and, unless it is a new peak, this many bytes. */
const [SHARE, LEAST] = [1 / 16, 1024];

const measure = (chunk) => (typeof chunk === 'string' ? chunk.length : isTypedArray(chunk) ? sizeOf(chunk) : OBJECT);
let lastNumber = 0;

class Account {
  size = 0;
  /** The size as of the last `review`, the last size in the trace, and the largest. */
  #held = 0;
  #reported = 0;
  #peak = 0;
  #number;
  #name;
  #side;
  /** On the writable side: the size of each unfinished write, and how many of them the sink now has. */
  writes = { __proto__: null };
  first = 0;
  next = 0;
  taken = 1;

  introduce(stream, side) {
    this.#side ??= side;
    try {
      this.#name ??= `${stream.constructor.name}`;
    } catch {
      this.#name = 'Stream';
    }
  }

  review() {
    if (this.size < this.#held && this.#held > this.#peak) this.#report(this.#held);
    const size = (this.#held = this.size);
    const change = abs(size - this.#reported);
    if (change > this.#reported * SHARE && (change >= LEAST || size > this.#peak)) this.#report(size);
  }

  close() {
    [this.size, this.first] = [0, this.next];
    this.review();
    if (this.#reported) this.#report(0);
  }

  #report(size) {
    this.#reported = size;
    this.#peak = max(this.#peak, size);
    send('stream.buffered', (this.#number ??= ++lastNumber), this.#name, this.#side, size, here());
  }
}

/** A constructor that returns its argument lets a subclass put a private field on any object. */
class Holder extends function (state) {
  return state;
} {
  #account = new Account();

  static accountOf(state) {
    return (#account in state ? state : new Holder(state)).#account;
  }
}

const { accountOf } = Holder;

export function add(stream, state, side, chunk) {
  accountOf(state).size += measure(chunk);
  settle(stream, state, side);
}

export function remove(state, chunk) {
  const account = accountOf(state);
  account.size = max(0, account.size - measure(chunk));
  account.review();
}

export function replace(stream, state, side, chunk) {
  accountOf(state).size = 0;
  add(stream, state, side, chunk);
}

export function enqueue(stream, state, chunk) {
  const account = accountOf(state);
  account.size += account.writes[account.next++] = measure(chunk);
  if (account.next - account.first > 1) settle(stream, state);
}

/** A write has been handed over. What the sink took at once was never buffered. */
export function settle(stream, state, side = 'writable') {
  const account = accountOf(state);
  account.introduce(stream, side);
  account.review();
}

/** The sink is about to get all the unfinished writes as one. */
export function batch(state) {
  const account = accountOf(state);
  account.taken = account.next - account.first;
}

export function dequeue(state) {
  const account = accountOf(state);
  for (; account.taken > 0 && account.first < account.next; account.taken--) {
    account.size -= account.writes[account.first];
    delete account.writes[account.first++];
  }
  account.taken = 1;
  account.review();
}

export function clear(state) {
  if (state) accountOf(state).close();
}
