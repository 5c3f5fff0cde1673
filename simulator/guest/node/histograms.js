// createHistogram and monitorEventLoopDelay. As in Node's HDR histograms, a value keeps about three figures.
import { invalidArgType, outOfRange, validateInteger, validateNumber, validateObject } from '../core/codes.js';
import { call } from '../core/host.js';
import { nanoseconds } from './clock.js';
import { inspect } from './inspect.js';

const { ceil, floor, log2, max, sqrt } = Math;
const NO_MINIMUM = 2n ** 63n - 1n;

/** How often each value was recorded, by the lowest value that it cannot be told from. */
class Counts {
  #unit;
  #exactBits;
  #highest;
  counts = new Map();
  total = 0;
  exceeds = 0;

  constructor(lowest, highest, figures) {
    this.#unit = floor(log2(lowest));
    this.#exactBits = ceil(log2(2 * 10 ** figures));
    this.#highest = highest;
  }

  width(value) {
    return 2 ** max(this.#unit, floor(log2(value)) + 1 - this.#exactBits);
  }

  top(value) {
    return value + this.width(value) - 1;
  }

  add(value, times = 1) {
    if (value > this.#highest) return void (this.exceeds += times);
    const lowest = value - (value % this.width(value));
    this.counts.set(lowest, (this.counts.get(lowest) ?? 0) + times);
    this.total += times;
  }

  clear() {
    this.counts.clear();
    this.total = this.exceeds = 0;
  }

  get values() {
    return [...this.counts.keys()].sort((a, b) => a - b);
  }

  /** The mean of `measure` over the middles of the recorded values. */
  average(measure) {
    let sum = 0;
    for (const [value, times] of this.counts) sum += times * measure(value + floor(this.width(value) / 2));
    return sum / this.total;
  }

  /** The lowest value that has at least `rank` values up to it, and how many it has. */
  reaching(rank) {
    let seen = 0;
    return [this.values.find((value) => (seen += this.counts.get(value)) >= rank) ?? 0, seen];
  }
}

let countsOf;

class Histogram {
  #counts;

  /** `counts` gives them, up to date. */
  constructor(counts) {
    this.#counts = counts;
  }

  static {
    countsOf = (histogram) => histogram.#counts();
    for (const name of ['count', 'max', 'exceeds']) {
      const get = function () {
        return BigInt(this[name]);
      };
      Object.defineProperty(this.prototype, `${name}BigInt`, { get, configurable: true });
    }
  }

  get count() {
    return this.#counts().total;
  }

  get exceeds() {
    return this.#counts().exceeds;
  }

  get minBigInt() {
    return BigInt(this.#counts().values[0] ?? NO_MINIMUM);
  }

  get min() {
    return Number(this.minBigInt);
  }

  get max() {
    const counts = this.#counts();
    return counts.total && counts.top(counts.values.at(-1));
  }

  get mean() {
    return this.#counts().average((value) => value);
  }

  get stddev() {
    const { mean } = this;
    return sqrt(this.#counts().average((value) => (value - mean) ** 2));
  }

  percentile(share) {
    validateNumber(share, 'percentile');
    if (!(share > 0 && share <= 100)) throw outOfRange('percentile', '> 0 && <= 100', share);
    const counts = this.#counts();
    return counts.top(counts.reaching(max(1, floor((share / 100) * counts.total + 0.5)))[0]);
  }

  percentileBigInt(share) {
    return BigInt(this.percentile(share));
  }

  /** At 0, 50, 75 and so on, each halfway to 100, until all the values are in. */
  get percentiles() {
    const [counts, found] = [this.#counts(), new Map()];
    for (let share = 0, seen = 0; seen < counts.total; share += (100 - share) / 2) {
      const reached = counts.reaching((share / 100) * counts.total);
      found.set(share, reached[0]);
      seen = reached[1];
    }
    return found.set(100, counts.values.at(-1) ?? 0);
  }

  get percentilesBigInt() {
    return new Map([...this.percentiles].map(([share, value]) => [share, BigInt(value)]));
  }

  reset() {
    this.#counts().clear();
  }

  toJSON() {
    const { count, min, max, mean, exceeds, stddev, percentiles } = this;
    return { count, min, max, mean, exceeds, stddev, percentiles: Object.fromEntries(percentiles) };
  }

  [inspect.custom](depth, options) {
    const { min, max, mean, exceeds, stddev, count, percentiles } = this;
    const fields = { min, max, mean, exceeds, stddev, count, percentiles };
    return depth < 0 ? this : `Histogram ${inspect(fields, options)}`;
  }
}

class RecordableHistogram extends Histogram {
  #last;

  record(value) {
    if (typeof value !== 'bigint') validateInteger(value, 'val', 1);
    else if (value < 1n) throw outOfRange('val', '>= 1', value);
    countsOf(this).add(Number(value));
  }

  recordDelta() {
    const now = floor(nanoseconds());
    if (this.#last !== undefined) countsOf(this).add(now - this.#last);
    this.#last = now;
  }

  add(other) {
    if (!(other instanceof RecordableHistogram)) throw invalidArgType('other', 'RecordableHistogram', other);
    for (const [value, times] of [...countsOf(other).counts]) countsOf(this).add(value, times);
  }

  reset() {
    super.reset();
    this.#last = undefined;
  }
}

/** Python keeps the timer, and hands over the gaps between its beats when they are asked for. */
class ELDHistogram extends Histogram {
  #monitor;
  #enabled = false;

  constructor(resolution) {
    const [monitor, counts] = [call('delay.new', resolution), new Counts(1000, Infinity, 3)];
    super(() => {
      for (const [gap, times] of call('delay.take', monitor)) counts.add(gap, times);
      return counts;
    });
    this.#monitor = monitor;
  }

  #turn(enabled) {
    if (enabled === this.#enabled) return false;
    call('delay.enable', this.#monitor, (this.#enabled = enabled));
    return true;
  }

  enable() {
    return this.#turn(true);
  }

  disable() {
    return this.#turn(false);
  }

  reset() {
    super.reset();
    call('delay.reset', this.#monitor);
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

export function createHistogram(options = {}) {
  validateObject(options, 'options');
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3 } = options;
  if (typeof lowest !== 'bigint') validateInteger(lowest, 'options.lowest', 1);
  if (typeof highest !== 'bigint') validateInteger(highest, 'options.highest', 2 * Number(lowest));
  validateInteger(figures, 'options.figures', 1, 5);
  const counts = new Counts(Number(lowest), Number(highest), figures);
  return new RecordableHistogram(() => counts);
}

export function monitorEventLoopDelay(options = {}) {
  validateObject(options, 'options');
  const { resolution = 10 } = options;
  validateInteger(resolution, 'options.resolution', 1);
  return new ELDHistogram(resolution);
}
