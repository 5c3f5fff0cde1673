// Computation that is charged for without being done. The source/ package decides where these are called.
import { call, send } from './host.js';
import { here } from './stack.js';

const { apply } = Reflect;
const { isSafeInteger } = Number;
const { ceil, floor, log2, max } = Math;

// Recursion

const memories = new WeakMap();
let [entering, calls, depth, result] = [false, 0, 0, undefined];

export const recalled = () => result;

/** Called on entry to a pure function. If true, `recalled()` is its result; if false, its body is to run. */
export function recall(stack, self, ...values) {
  if (entering) return (entering = false);
  let key = '';
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (typeof value !== 'number' && typeof value !== 'bigint') return false;
    key += `${typeof value}${value === 0 ? 1 / value : ''}${value},`;
  }
  let memory = memories.get(self);
  if (!memory) memories.set(self, (memory = { __proto__: null }));
  const before = calls;
  if (!memory[key]) {
    entering = true;
    depth++;
    try {
      const value = apply(self, undefined, values);
      memory[key] = { value, calls: calls - before + 1 };
    } finally {
      entering = false;
      depth--;
    }
  }
  result = memory[key].value;
  calls = depth ? before + memory[key].calls : 0;
  if (!depth && memory[key].calls > 1000) call('work', 'recursion', memory[key].calls, stack);
  return true;
}

// Counting loops

/** How many laps of a counting loop to skip. The last few are always run, so its own test ends it. */
export function laps(stack, limit, ...counters) {
  if (typeof limit !== 'number' || typeof counters[0] !== 'number' || !(limit - counters[0] > 1000)) return 0;
  for (let i = 0; i < counters.length; i++) if (!isSafeInteger(counters[i]) || counters[i] < 0) return 0;
  if (limit > 2 ** 53) call('endless', stack);
  const count = floor(limit - counters[0]) - 2;
  send('work', counters.length > 1 ? 'adding' : 'counting', count, stack);
  return count;
}

/** `total`, after adding `count` terms that start at `term` and rise by `step`, rounded as doubles would be. */
export function sum(total, term, step, count) {
  const exactly = (terms) => {
    const n = BigInt(terms);
    return n * BigInt(term) + (BigInt(step) * n * (n - 1n)) / 2n;
  };
  const add = (terms) => {
    for (; terms > 0 && count > 0; terms--, count--, term += step) total += term;
  };
  while (count > 0) {
    // Between two powers of two, rounding errors repeat once the terms have gone through twice the spacing.
    const spacing = total < 2 ** 53 ? 1 : 2 ** (BigInt(total).toString(2).length - 53);
    const [period, ceiling] = [2 * spacing, BigInt(spacing) << 53n];
    add(period);
    const expected = BigInt(total) + exactly(period);
    add(period);
    const error = BigInt(total) - expected;
    const after = (periods) => BigInt(total) + exactly(periods * period) + BigInt(periods) * error;
    let periods = 0;
    for (let bit = 2 ** ceil(log2(max(1, count))); bit >= 1; bit /= 2) {
      if ((periods + bit) * period <= count && after(periods + bit) < ceiling) periods += bit;
    }
    total = Number(after(periods));
    term += periods * period * step;
    count -= periods * period;
  }
  return total;
}

// V8 gains far less on us in JSON than in other code, so large texts are charged by their size as well.

const LARGE = 16384;
const { parse, stringify } = JSON;

Object.assign(JSON, {
  parse(text, reviver) {
    if (typeof text === 'string' && text.length > LARGE) send('work', 'JSON.parse', text.length, here());
    return parse(text, reviver);
  },
  stringify(value, replacer, space) {
    const text = stringify(value, replacer, space);
    if (text?.length > LARGE) send('work', 'JSON.stringify', text.length, here());
    return text;
  },
});
