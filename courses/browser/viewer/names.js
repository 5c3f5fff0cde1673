// What the viewer calls queues, tasks, pool jobs, requests and messages.
import { size } from "./format.js";

export const QUEUES = {
  tick: { title: "Ticks", queue: "the nextTick queue", task: "nextTick callback" },
  microtask: { title: "Microtasks", queue: "the microtask queue", task: "microtask" },
  timer: { title: "Timers", queue: "the timers", task: "timer" },
  io: { title: "I/O", queue: "the I/O callbacks", task: "I/O callback" },
  message: { title: "Messages", queue: "the message queue", task: "message" },
  immediate: { title: "Immediates", queue: "the immediate queue", task: "immediate" },
  close: { title: "Closing", queue: "the close callbacks", task: "close callback" },
};

const MICROTASKS = { await: "code after await", then: "promise callback", promise: "internal promise step" };

/** The queue that a step is about, which gives it its colour. */
export const queueOf = (event) => (event.wait ?? event.trip?.wait)?.queued.queue ?? event.parent?.queue ?? "";

/** "10 ms timer", "promise callback", "fs.readFile callback". */
export function taskName({ queue, api, delay_ms, thread, forked, stack }) {
  if (queue === "script") return thread ? `${forked ? "process" : "worker"}’s script` : "main script";
  if (queue === "process") return `${api} event`;
  if (queue === "timer") return `${delay_ms}\u00a0ms ${api.endsWith("setInterval") ? "interval" : "timer"}`;
  if (queue === "microtask" && api === "then" && !stack.length) return MICROTASKS.promise;
  if (queue === "microtask") return MICROTASKS[api] ?? `${api} callback`;
  if (queue === "tick" && api !== "process.nextTick") return `internal tick for ${api}`;
  if (queue === "io") return `${api} callback`;
  if (queue === "message") return api;
  return QUEUES[queue]?.task ?? api;
}

/** "the 10 ms timer from line 3". */
export function theTask(run, queued) {
  const place = run.place(queued);
  return `the ${taskName(queued)}${place && ` ${queued.api === "await" ? "on" : "from"} ${place}`}`;
}

/** "crypto.pbkdf2", "fs.readFile (open)". */
export function tripName({ queued: { api, step } }) {
  return api.endsWith(step) ? api : `${api} (${step})`;
}

/** "GET /health". */
export const requestName = ({ sent }) => `${sent.method} ${sent.path}`;

export const WAYS = ["copied", "moved", "shared"];

/** How a message travels. Nearly every one copies a few bytes around what it moves or shares. */
export function way(sent) {
  const special = sent.moved >= sent.shared ? "moved" : "shared";
  return sent[special] && sent.copied < Math.max(sent[special], 1000) ? special : "copied";
}

/** "moved 10 MB, copied 32 B". */
export function cargo(sent) {
  const ways = new Set([way(sent), ...WAYS.filter((each) => sent[each])]);
  return [...ways].map((each) => `${each} ${size(sent[each])}`).join(", ");
}
