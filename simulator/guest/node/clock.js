// Date, performance.now and Math.random, on virtual time and a seed; and spins on the clock.
import { call, requests, send } from '../core/host.js';

const MS = 1e6;
const { floor, imul, log10, max } = Math;

/** Date.now() when the program starts: noon UTC on 1 January 2025. */
export const EPOCH = 1735732800000;
/** How long Node has been running by then, in nanoseconds. */
export const START_UP = 25 * MS;

let spinning = null;
let latestDate = 0;

/** Nanoseconds since the process began. */
export function nanoseconds() {
  spinning?.endIfStale();
  // The microsecond keeps rounding from costing a spin one more lap.
  return START_UP + (spinning ? spinning.since + spinning.elapsed + 1000 : call('clock.read'));
}

function dateNow() {
  spinning?.endIfStale();
  if (spinning) spinning.byDate = true;
  const now = spinning ? spinning.since + spinning.elapsed : call('clock.read');
  return (latestDate = max(latestDate, EPOCH + floor(now / MS)));
}

const NativeDate = Date;
const VirtualDate = function Date(...values) {
  if (!new.target) return new NativeDate(dateNow()).toString();
  return Reflect.construct(NativeDate, values.length ? values : [dateNow()], new.target);
};
for (const name of ['length', 'prototype', 'now', 'parse', 'UTC']) {
  Object.defineProperty(VirtualDate, name, Object.getOwnPropertyDescriptor(NativeDate, name));
}
VirtualDate.now = { now: () => dateNow() }.now;
NativeDate.prototype.constructor = globalThis.Date = VirtualDate;

/** A loop that only time can end. Each lap moves the clock on by a step that lands on round numbers. */
class Spin {
  since = 0;
  elapsed = 0;
  byDate = false;
  #stack;
  #requests;
  #dawdles = false;
  #laps = 0;

  constructor(stack) {
    this.#stack = stack;
  }

  get #step() {
    if (!this.byDate && this.elapsed < 10 * MS) return this.elapsed < MS ? MS / 20 : MS / 4;
    return max(MS, 10 ** floor(log10(this.elapsed + 1)) / 1000);
  }

  /** A body that asks Python for anything runs at its true pace. So a spin that is left open stops no clock. */
  endIfStale() {
    if (this.#requests !== requests) this.end();
  }

  lap() {
    if (spinning === this) this.endIfStale();
    else spinning?.end();
    if (!spinning) {
      const reply = call('clock.spin');
      this.since = reply[0];
      this.elapsed = reply[1] - (reply[1] % MS);
      // Other schedules get another number of laps, so that a program that prints it is not taken to be exact.
      this.#dawdles = !reply[2];
      this.#requests = requests;
      spinning = this;
    } else if (!this.#dawdles || this.#laps++ % 2) {
      this.elapsed += this.#step;
    }
    return true;
  }

  end() {
    if (spinning !== this) return;
    spinning = null;
    call('clock.spun', this.elapsed, this.byDate, this.#stack);
  }
}

export function spin(stack) {
  const loop = new Spin(stack);
  return { lap: () => loop.lap(), end: () => loop.end() };
}

export function poll(value) {
  if (!spinning) send('clock.poll');
  return value;
}

/** For a loop that changes nothing that its test reads. A getter might, so plain variables get many laps to prove it. */
export function idle(stack) {
  let [laps, before] = [0, requests];
  return () => {
    if (++laps > (requests === before ? 1000 : 1)) {
      call('idle', stack);
      laps = 1;
      before = requests;
    }
    return true;
  };
}

let state;

Math.random = {
  random() {
    if (spinning) return (spinning.elapsed * 0.6180339887e-6) % 1; // it only burns time there
    state ??= imul(call('random') + 1, 0x85ebca6b);
    const bits = () => {
      let mixed = (state = (state + 0x9e3779b9) | 0);
      mixed = imul(mixed ^ (mixed >>> 16), 0x7feb352d);
      mixed = imul(mixed ^ (mixed >>> 15), 0x846ca68b);
      return (mixed ^ (mixed >>> 16)) >>> 6;
    };
    return (bits() * 2 ** 26 + bits()) / 2 ** 52;
  },
}.random;
