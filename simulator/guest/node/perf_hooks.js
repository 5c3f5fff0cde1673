// performance, with its marks and measures, on virtual time.
import loadHistograms from 'lazy:./histograms.js';
import {
  invalidArgValue,
  missingArgs,
  nodeError,
  validateFunction,
  validateNumber,
  validateString,
} from '../core/codes.js';
import { EPOCH, nanoseconds, START_UP } from './clock.js';
import { DOMException } from './dom_exception.js';
import { EventTarget } from './event_target.js';
import { inspect, inspectAs } from './inspect.js';
import { Immediate } from './timers.js';
import { utilizationOf } from './utilization.js';
import { checkInternal, INTERNAL, webInterface } from './web_interface.js';

const now = () => nanoseconds() / 1e6;

class PerformanceEntry {
  #fields;

  constructor(key, fields) {
    checkInternal(key);
    this.#fields = fields;
  }

  static {
    for (const name of ['name', 'entryType', 'startTime', 'duration', 'detail']) {
      const get = function () {
        return this.#fields[name];
      };
      Object.defineProperty(this.prototype, name, { get, configurable: true });
    }
  }

  toJSON() {
    return { ...this.#fields };
  }

  [inspect.custom](depth, options) {
    return inspectAs(this, this.#fields, depth, options);
  }
}

class PerformanceMark extends PerformanceEntry {
  constructor(name, options) {
    const startTime = options?.startTime ?? now();
    validateNumber(startTime, 'startTime');
    super(INTERNAL, { name: `${name}`, entryType: 'mark', startTime, duration: 0, detail: options?.detail ?? null });
  }
}

class PerformanceMeasure extends PerformanceEntry {}

const matches = (entry, name, type) =>
  (name === undefined || entry.name === `${name}`) && (!type || entry.entryType === type);
const select = (entries, name, type) =>
  entries.filter((one) => matches(one, name, type)).sort((a, b) => a.startTime - b.startTime);

/** The three queries, for the prototype of a class whose objects have the entries that `entriesOf` gives. */
const queries = (entriesOf) => ({
  getEntries() {
    return select(entriesOf(this));
  },
  getEntriesByName(name, type) {
    return select(entriesOf(this), `${name}`, type);
  },
  getEntriesByType(type) {
    return select(entriesOf(this), undefined, `${type}`);
  },
});

class PerformanceObserverEntryList {
  #entries;

  constructor(key, entries) {
    checkInternal(key);
    this.#entries = entries;
  }

  static {
    Object.assign(
      this.prototype,
      queries((list) => list.#entries),
    );
  }
}

let timeline = [];
let offer;

class PerformanceObserver {
  static #observing = new Set();
  static #due = new Set();
  static #scheduled = false;
  #callback;
  #types = [];
  #entries = [];

  constructor(callback) {
    validateFunction(callback, 'callback');
    this.#callback = callback;
  }

  static {
    offer = (entry) => {
      for (const observer of this.#observing) observer.#take(entry);
    };
  }

  /** One immediate tells all the observers that have new entries. */
  #take(entry) {
    if (!this.#types.includes(entry.entryType)) return;
    this.#entries[this.#entries.length] = entry;
    PerformanceObserver.#due.add(this);
    if (PerformanceObserver.#scheduled) return;
    PerformanceObserver.#scheduled = true;
    new Immediate('PerformanceObserver', () => {
      const due = PerformanceObserver.#due;
      [PerformanceObserver.#due, PerformanceObserver.#scheduled] = [new Set(), false];
      for (const one of due) one.#callback(new PerformanceObserverEntryList(INTERNAL, one.takeRecords()), one);
    });
  }

  observe({ entryTypes, type, buffered } = {}) {
    if (!entryTypes && !type) throw missingArgs('options.entryTypes', 'options.type');
    if (entryTypes && type)
      throw invalidArgValue('options.entryTypes', entryTypes, 'can not set with options.type together');
    this.#types = entryTypes ? [...entryTypes] : [...this.#types, type];
    PerformanceObserver.#observing.add(this);
    if (type && buffered) for (const entry of select(timeline, undefined, type)) this.#take(entry);
  }

  disconnect() {
    PerformanceObserver.#observing.delete(this);
    PerformanceObserver.#due.delete(this);
    [this.#types, this.#entries] = [[], []];
  }

  takeRecords() {
    return this.#entries.splice(0);
  }
}

function record(entry) {
  timeline[timeline.length] = entry;
  offer(entry);
  return entry;
}

/** A time, given as itself or as the name of a mark. */
function timeOf(mark) {
  if (mark === undefined || typeof mark === 'number') return mark;
  const found = timeline.findLast((entry) => matches(entry, mark, 'mark'));
  if (!found) throw new DOMException(`The "${mark}" performance mark has not been set`, 'SyntaxError');
  return found.startTime;
}

class Performance extends EventTarget {
  constructor(key) {
    checkInternal(key);
    super();
  }

  get timeOrigin() {
    return EPOCH - START_UP / 1e6;
  }

  now() {
    return now();
  }

  mark(name, options) {
    if (arguments.length === 0) throw missingArgs('name');
    return record(new PerformanceMark(name, options));
  }

  measure(name, startOrOptions, endMark) {
    validateString(name, 'name');
    const given = typeof startOrOptions === 'object' ? (startOrOptions ?? {}) : { start: startOrOptions };
    const { duration, detail = null } = given;
    const [start, end] = [timeOf(given.start), timeOf(endMark ?? given.end)];
    if (start !== undefined && end !== undefined && duration !== undefined) {
      const message = 'Must not have options.start, options.end, and options.duration specified';
      throw nodeError(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);
    }
    const startTime = start ?? (end - duration || 0);
    const length =
      end !== undefined
        ? end - startTime
        : start !== undefined && duration !== undefined
          ? duration
          : now() - startTime;
    const fields = { name, entryType: 'measure', startTime, duration: length, detail };
    return record(new PerformanceMeasure(INTERNAL, fields));
  }

  clearMarks(name) {
    timeline = timeline.filter((entry) => !matches(entry, name, 'mark'));
  }

  clearMeasures(name) {
    timeline = timeline.filter((entry) => !matches(entry, name, 'measure'));
  }
}
Object.assign(
  Performance.prototype,
  queries(() => timeline),
);

const eventLoopUtilization = utilizationOf();
Object.assign(Performance.prototype, { eventLoopUtilization });

export const performanceClasses = {
  Performance,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  PerformanceObserverEntryList,
};
Object.values(performanceClasses).forEach(webInterface);

export const performance = new Performance(INTERNAL);

export default {
  ...performanceClasses,
  createHistogram: (options) => loadHistograms().createHistogram(options),
  eventLoopUtilization,
  monitorEventLoopDelay: (options) => loadHistograms().monitorEventLoopDelay(options),
  performance,
};
