// One run's trace, read once into the links and lists that let any step be drawn without replaying the earlier ones.
//
// Each event gains `index` (its step), `state` (its thread's, once it has happened), `parent` (the event that brought
// it about) and, where they apply, `wait` (a task's stay in a queue), `trip` (a pool job), `letter` (a message)
// and `exchange` (a client's request).
import { MS } from "./format.js";

/** A callback that keeps the loop this long, with its ticks and microtasks, is shown as blocking it. */
export const BLOCKING = 20 * MS;

export const isDrained = (queue) => queue === "tick" || queue === "microtask";

class Thread {
  state = { phase: "main", turn: 0, running: null, blocked: null, ended: false };
  steps = [];
  waits = [];
  /** Its last `Finished`, and how many ticks and microtasks wait. */
  rested = null;
  undrained = 0;

  /** `process` is the id of its process's main thread. */
  constructor(id, process) {
    Object.assign(this, { id, process });
  }

  /** Null before the thread exists. */
  stateAt(index) {
    return this.steps.findLast((event) => event.index <= index)?.state ?? null;
  }

  waitingAt(index) {
    return this.waits.filter((wait) => wait.queued.index <= index && index < wait.until);
  }
}

export class Run {
  steps = [];
  threads = new Map();
  trips = [];
  letters = [];
  exchanges = [];
  /** The `Buffered` events, each with the `total` that all streams then hold. */
  buffers = [];
  /** Of stdout and stderr. `pieces` are the events that wrote a line, each with the length that it then had. */
  lines = [];

  #waits = new Map();
  #starts = new Map();
  #trips = new Map();
  #letters = new Map();
  #exchanges = new Map();
  #held = new Map();
  #creations = new Map();
  #openLines = new Map();

  constructor({ trace, omitted, rare, explanation, ending, delays, unsent }, entry) {
    Object.assign(this, { omitted, rare, explanation, ending, delays, unsent, entry });
    trace.events.forEach((event, position) => {
      if (Object.hasOwn(this.#readers, event.type)) this.#read(event, position);
    });
    this.last = this.steps.at(-1);
  }

  /** The step for an index into the trace, which may hold events that this viewer does not know. */
  stepFor(position) {
    return this.steps.findLast((event) => event.position <= position)?.index ?? 0;
  }

  /** The last step at or before a virtual time. */
  stepAt(time) {
    return this.steps.findLast((event) => event.time <= time) ?? this.steps[0];
  }

  isForked(id) {
    return this.#creations.get(id)?.type === "ProcessCreated";
  }

  threadName(id) {
    return id ? `${this.isForked(id) ? "process" : "worker"} ${id}` : "main thread";
  }

  theThread(id) {
    return id ? this.threadName(id) : "the main thread";
  }

  /** "line 3", with the file's name unless it is the first one. */
  place({ stack: [frame] }) {
    return frame ? `${frame.file === this.entry ? "" : `${frame.file} `}line ${frame.line}` : "";
  }

  #read(event, position) {
    if (!this.threads.has(event.thread)) {
      const creator = this.isForked(event.thread) ? null : this.threads.get(this.#creations.get(event.thread)?.thread);
      this.threads.set(event.thread, new Thread(event.thread, creator?.process ?? event.thread));
    }
    const thread = this.threads.get(event.thread);
    const { running, ended } = thread.state;
    event.position = position;
    event.index = this.steps.push(event) - 1;
    event.parent = this.#starts.get(event.origin ?? event.cause);
    // The pool and other threads may report a phase that this thread's own events have yet to reach.
    const movesOn = !ended && (event.type === "Started" || !(running || thread.undrained));
    const loop = movesOn ? { phase: event.phase, turn: event.turn } : null;
    const change = this.#readers[event.type](event, thread);
    event.state = thread.state = { ...thread.state, ...loop, ...change };
    thread.steps.push(event);
  }

  #leaveQueue(event) {
    const wait = this.#waits.get(event.task);
    if (wait?.until === Infinity) {
      wait.until = event.index;
      this.threads.get(wait.queued.thread).undrained -= isDrained(wait.queued.queue);
    }
    return wait;
  }

  #advance = (stage) => (event) => {
    event.trip = this.#trips.get(event.job);
    event.trip[stage] = event;
  };

  #follow = (stage) => (event) => {
    event.exchange = this.#exchanges.get(event.request);
    event.exchange[stage] = event;
  };

  #print(event) {
    const texts = event.text.split("\n");
    texts.forEach((text, at) => {
      const ends = at < texts.length - 1;
      if (!ends && !text) return;
      let line = this.#openLines.get(event.stream);
      if (!line) this.lines.push((line = { id: this.lines.length, event, text: "", pieces: [] }));
      line.text += text;
      line.pieces.push({ event, length: line.text.length });
      this.#openLines.set(event.stream, ends ? null : line);
    });
  }

  /** The events that are steps. Each reader may return a change to its thread's state. */
  #readers = {
    Queued: (event, thread) => {
      const earlier = this.#leaveQueue(event);
      // An interval counts from when its callback last began.
      const beat = event.api.endsWith("setInterval") && earlier?.started;
      const due = (beat || event).time + event.delay_ms * MS;
      event.wait = { queued: event, until: Infinity, started: null, again: Boolean(earlier), due, trips: [] };
      event.parent ??= event.queue === "script" ? this.#creations.get(thread.id) : earlier?.started;
      event.forked = this.isForked(thread.id);
      this.#waits.set(event.task, event.wait);
      thread.waits.push(event.wait);
      thread.undrained += isDrained(event.queue);
    },
    Started: (event, thread) => {
      event.wait = this.#leaveQueue(event);
      event.wait.started = event;
      event.parent = event.wait.queued;
      event.rested = thread.rested;
      event.outer = thread.state.running;
      if (thread.steps.at(-1)?.type === "RequestRead") event.handles = thread.steps.at(-1).exchange;
      this.#starts.set(event.task, event);
      return { running: event };
    },
    Finished: (event, thread) => {
      event.parent = this.#starts.get(event.task);
      event.wait = event.parent.wait;
      thread.rested = event;
      return { running: event.parent.outer, blocked: null };
    },
    Cancelled: (event) => void (event.wait = this.#leaveQueue(event)),
    Printed: (event) => this.#print(event),
    JobQueued: (event) => {
      event.trip = { queued: event, wait: this.#waits.get(event.task) };
      event.trip.wait.trips.push(event.trip);
      this.#trips.set(event.job, event.trip);
      this.trips.push(event.trip);
    },
    JobStarted: this.#advance("started"),
    JobFinished: this.#advance("finished"),
    JobDelivered: this.#advance("delivered"),
    MessageSent: (event) => {
      event.letter = { sent: event, received: [] };
      this.#letters.set(event.message, event.letter);
      this.letters.push(event.letter);
    },
    MessageReceived: (event) => {
      event.letter = this.#letters.get(event.message);
      event.letter.received.push(event);
      // A message that was sent before its port had an owner is queued with no cause.
      if (event.parent?.queue === "message") event.parent.wait.queued.parent ??= event.letter.sent;
    },
    WorkerCreated: (event) => void this.#creations.set(event.worker, event),
    ProcessCreated: (event) => void this.#creations.set(event.process, event),
    RequestSent: (event) => {
      event.exchange = { sent: event };
      this.#exchanges.set(event.request, event.exchange);
      this.exchanges.push(event.exchange);
    },
    RequestRead: this.#follow("read"),
    ResponseReceived: this.#follow("response"),
    RequestFailed: this.#follow("failure"),
    Buffered: (event) => {
      const key = `${event.thread} ${event.stream}`;
      const change = event.size - (this.#held.get(key) ?? 0);
      Object.assign(event, { grew: change > 0, total: (this.buffers.at(-1)?.total ?? 0) + change });
      this.#held.set(key, event.size);
      this.buffers.push(event);
    },
    BeatsSkipped: (event) => void (event.wait = this.#waits.get(event.task)),
    Blocked: (event) => ({ blocked: event }),
    Resumed: () => ({ blocked: null }),
    Exited: () => ({ running: null, blocked: null, ended: true }),
    Worked: (event) => {
      if (event.parent && event.cost > (event.parent.heaviest?.cost ?? BLOCKING)) event.parent.heaviest = event;
    },
    Threw: () => {},
    Stopped: () => {},
  };
}
