// Says what happens at a step, and why.
import { capital, count, duration, MS, quote } from "./format.js";
import { cargo, QUEUES, taskName, theTask, tripName, way } from "./names.js";
import { isSocketTask, NETWORK_TELLERS, socketQueued } from "./network.js";
import { whyItRuns } from "./rules.js";
import { BLOCKING, isDrained } from "./run.js";

const UNTIL = {
  tick: "Ticks run as soon as the call stack is empty, before the loop moves on.",
  microtask: "Microtasks wait until the call stack is empty, and all run before the loop moves on.",
  timer: "It can run once its delay has passed and the loop is in its timers phase.",
  immediate: "It waits for the loop’s next check phase.",
  io: "The call returns at once, and the callback runs in a poll phase after the work is done.",
  message: "The receiving thread takes it in a poll phase, never in the middle of other code.",
  close: "It waits for the loop’s close phase.",
};
const PROMISE_JOBS = {
  await: "An await always pauses its function: the rest is queued once the awaited value is ready.",
  then: "A promise’s callback is queued only when that promise has settled, which it now has.",
  promise: "Passing a result from one promise to another takes a turn in the queue, though none of your code runs.",
};
const TRAVEL = {
  copied: "The value is cloned, so the receiver gets a copy of its own, and copying takes this thread’s time.",
  moved: "What is in the transfer list changes owner without being copied, and the sender can no longer use it.",
  shared: "A SharedArrayBuffer is not copied: both sides now read and write the same memory.",
};

const actor = (run, event) => capital(run.place(event) || "Node");
const parcel = (sent) => `${sent.api === "workerData" ? "workerData" : "a message"}: ${cargo(sent)}`;
const job = (run, { trip }) => `${tripName(trip)}${run.place(trip.queued) && ` from ${run.place(trip.queued)}`}`;

function queued(event, run) {
  const { queue, api, stack, thread, wait } = event;
  const task = capital(theTask(run, event));
  if (queue === "script") return [`${task} is ready to run`, `The call stack of ${run.theThread(thread)} is empty.`];
  if (api === "beforeExit") return ["The loop has run dry", "No timer, immediate, I/O or open port keeps it alive."];
  if (queue === "process") return [`${capital(run.theThread(thread))} is about to end`, "Nothing has revived the loop."];
  if (queue === "timer") {
    const shortest = "A delay of 0 counts as 1\u00a0ms, and a timer runs only in the loop’s timers phase.";
    return [`${task} is set${wait.again ? " again" : ""}`, event.delay_ms === 1 ? shortest : UNTIL.timer];
  }
  if (queue === "io" && isSocketTask(event)) return socketQueued(event);
  if (queue === "io") return [`${actor(run, event)} calls ${api}`, UNTIL.io];
  const why = queue === "microtask" && PROMISE_JOBS[api === "then" && !stack.length ? "promise" : api];
  return [`${task} joins ${QUEUES[queue]?.queue ?? "its queue"}`, why || (UNTIL[queue] ?? "")];
}

function finished(event, run) {
  const waiting = run.threads.get(event.thread).waitingAt(event.index);
  const drained = waiting.filter((wait) => isDrained(wait.queued.queue)).length;
  const took = event.time - event.parent.time;
  let why = "The call stack is empty and no tick or microtask waits, so the loop can move on.";
  if (event.phase === "main") why = "No tick or microtask waits, so the event loop can start, if it has work to do.";
  if (event.phase === "exit") why = "The call stack is empty, and no tick or microtask waits.";
  if (drained) why = "The call stack is empty, so Node runs the waiting ticks and microtasks before anything else.";
  const after = took >= BLOCKING ? `, after holding the thread for ${duration(took)}` : "";
  const ends = event.parent.queue === "message" ? "has been handled" : "ends";
  return [`${capital(theTask(run, event.wait.queued))} ${ends}${after}`, why];
}

function printed(event, run) {
  const what = `${actor(run, event)} prints ${quote(event.text)}${event.stream === "stderr" ? " to stderr" : ""}`;
  if (event.origin != null) return [what, "A worker’s output travels as a message, and the main thread prints it."];
  const task = event.parent;
  if (!task || task.queue === "script") return [what, "Printing is synchronous: it waits in no queue."];
  // Someone who goes from output to output has not seen the step that began this task.
  const isFirst = !run.lines.some((line) => line.event.parent === task && line.event.index < event.index);
  const why = isFirst ? whyItRuns(task, run) : "The same callback is still running, and nothing can interrupt it.";
  return [`${what}, in the ${taskName(task.wait.queued)}${task.queue === "message" ? " handler" : ""}`, why];
}

function worked(event, run) {
  const { api, cost, thread, cause } = event;
  if (api === "start-up" && cause == null) {
    const needs = run.isForked(thread) ? "A process is a whole new Node" : "A worker needs its own JavaScript engine and event loop";
    return [`${capital(run.threadName(thread))} starts up`, `${needs}, which takes about ${duration(cost)}.`];
  }
  const what = `${actor(run, event)} ${api === "spin" ? "spins" : `is busy with ${api}`} for about ${duration(cost)}`;
  return [what, `This is synchronous, so no callback can run on ${run.theThread(thread)} until it is done.`];
}

function jobStarted(event, run) {
  const waited = event.time - event.trip.queued.time;
  const threads = event.pool_size === 1 ? "the pool’s only thread was" : `all ${event.pool_size} threads were`;
  const reason = event.trip.queued.api.startsWith("dns.") ? "lookups may use only half the pool" : `${threads} busy`;
  const why = waited >= MS / 100
    ? `It had to wait ${duration(waited)}, because ${reason}.`
    : `The pool has ${count(event.pool_size, "thread")} and this one was free, so the work starts beside your code.`;
  return [`Pool thread ${event.pool_thread + 1} takes ${job(run, event)}`, why];
}

const TELLERS = {
  Queued: queued,
  Started: (event, run) => [
    `${capital(theTask(run, event.wait.queued))} ${event.queue === "message" ? "is delivered" : "runs"}`,
    whyItRuns(event, run),
  ],
  Finished: finished,
  Cancelled: (event, run) => [
    `${capital(theTask(run, event.wait.queued))} is cancelled`,
    "It leaves its queue without running.",
  ],
  Printed: printed,
  Threw: (event, run) => [
    `${actor(run, event)} throws ${event.name}: ${quote(event.message)}`,
    event.fatal
      ? `Nothing catches it, so ${run.theThread(event.thread)} ends and what is still queued never runs.`
      : "No catch handles it, but a listener on process does, so the program goes on.",
  ],
  Worked: worked,
  JobQueued: (event, run) => [
    `${job(run, event)} goes to the thread pool`,
    event.trip === event.trip.wait.trips[0]
      ? "The pool has one queue for the whole process, first in, first out."
      : "This call takes several trips to the pool, and each one joins the back of the queue.",
  ],
  JobStarted: jobStarted,
  JobFinished: (event, run) => [
    `Pool thread ${event.trip.started.pool_thread + 1} finishes ${job(run, event)}`,
    "A pool thread runs no JavaScript, so the result waits for the loop’s poll phase.",
  ],
  JobDelivered: (event, run) => [
    `The loop collects the result of ${job(run, event)}`,
    "The poll phase takes finished pool jobs in the order they finished.",
  ],
  MessageSent: (event, run) => [
    `${actor(run, event)} ${event.api === "structuredClone" ? `clones a value: ${cargo(event)}` : `sends ${parcel(event)}`}`,
    TRAVEL[way(event)],
  ],
  MessageReceived: ({ thread, time, letter: { sent } }, run) => [
    `${capital(run.theThread(thread))} receives ${parcel(sent)}`,
    `${capital(run.theThread(sent.thread))} sent it ${duration(time - sent.time)} ago.`,
  ],
  WorkerCreated: (event, run) => [
    `${actor(run, event)} starts worker ${event.worker}`,
    `The constructor returns at once, and the new thread goes on to run ${event.file} in parallel.`,
  ],
  ProcessCreated: (event, run) => [
    `${actor(run, event)} forks process ${event.process}`,
    `It runs ${event.file} with its own memory, event loop and thread pool. Only messages and sockets connect the two.`,
  ],
  ...NETWORK_TELLERS,
  BeatsSkipped: (event, run) => [
    `The simulator skips ${count(event.beats, "beat")} of ${theTask(run, event.wait.queued)}`,
    "Node would run them all, but they are too many to simulate while the program waits for something else.",
  ],
  Blocked: (event, run) => [
    `${actor(run, event)} waits in Atomics.wait`,
    `All of ${run.theThread(event.thread)} sleeps, its loop too, until it is notified or the wait times out.`,
  ],
  Resumed: (event, run) => [
    `${capital(run.theThread(event.thread))} wakes up with ${quote(event.result)}`,
    event.result === "ok" ? "Another thread called Atomics.notify." : "Nothing notified it in time.",
  ],
  Exited: ({ thread, code }, run) => [
    `${thread ? capital(run.threadName(thread)) : "The process"} exits with code ${code}`,
    thread ? "Its parent hears of this in a poll phase, as an exit event." : "Nothing runs after this.",
  ],
  Stopped: (event) => [event.reason === "horizon" ? "The run ends here, though Node would go on" : "The simulator stops the program", event.message],
};

export function narrate(event, run) {
  const [what, why] = TELLERS[event.type](event, run);
  return { what, why };
}
