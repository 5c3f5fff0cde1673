// The rule of Node's that lets a task run now, ahead of whatever else is waiting.
import { count, duration, MS } from "./format.js";
import { theTask } from "./names.js";
import { isSocketTask } from "./network.js";

const NOTICEABLE = 2 * MS;

function tick({ previous, waiting }) {
  if (previous === "microtask") return "The microtask queue is empty, so Node goes back to the nextTick queue.";
  if (previous === "tick") return "Node empties the nextTick queue, first in, first out, before it does anything else.";
  const rivals = waiting("microtask").length;
  return `The call stack is empty, and ticks go ahead of ${rivals ? count(rivals, "waiting microtask") : "everything else"}.`;
}

function microtask({ previous, waiting }) {
  if (!waiting("tick").length) return "No tick is waiting, so Node runs every microtask, oldest first, before the loop moves on.";
  if (previous === "script") return "An ES module’s top level is itself a microtask, so Node finishes that queue before the waiting ticks.";
  return "Once Node is running microtasks, it empties that queue before it goes back to the waiting ticks.";
}

function timer({ event, idle }) {
  const late = event.time - event.wait.due;
  if (late >= NOTICEABLE && idle < late / 2) {
    return `It fell due ${duration(late)} ago, but the thread was busy, and the loop has only now reached its timers phase.`;
  }
  if (!event.turn) return "Node looks at its timers once before the loop’s first turn, and this one is already due.";
  if (idle >= NOTICEABLE) return `The loop waited ${duration(idle)} in poll until this timer was due, then went on to its timers phase.`;
  return "Its delay has passed, and the loop is in its timers phase.";
}

function immediate({ event, run, previous, waiting }) {
  const [rival] = waiting("timer").sort((one, other) => one.due - other.due);
  if (rival && previous !== "immediate") {
    const reason = rival.due <= event.time ? "is due, but must wait for the timers phase" : "is not due yet";
    return `The loop has reached its check phase, while ${theTask(run, rival.queued)} ${reason}.`;
  }
  return "The loop is in its check phase, which runs the immediates that were queued before it began, in order.";
}

function io({ event }) {
  if (event.phase === "pending") return "The loop is in its pending phase, which runs the I/O callbacks that were put off, such as a socket’s shutdown.";
  if (isSocketTask(event.wait.queued)) return "The loop is in its poll phase, where the operating system tells it which sockets are ready.";
  const { length } = event.wait.trips;
  return `Its work is done${length ? `, after ${count(length, "trip")} to the thread pool` : ""}, and the poll phase runs I/O callbacks.`;
}

const RULES = {
  script: ({ event, run }) => event.thread
    ? `The ${run.isForked(event.thread) ? "process" : "worker"} has started up, and runs its script with a call stack, queues and loop of its own.`
    : "Node runs the script from top to bottom before any callback gets a turn.",
  tick,
  microtask,
  timer,
  immediate,
  io,
  message: ({ event }) => event.outer
    ? "The program asked for it, without waiting for the loop."
    : "The loop is in its poll phase, which takes what ports and other threads have sent.",
  close: () => "The loop is in its close phase, which tells of the handles closed since the last one.",
  process: ({ event }) => event.wait.queued.api === "exit"
    ? "Listeners get a last synchronous word: a timer or tick that they queue never runs."
    : "A listener could still queue new work here, and so start the loop again.",
};

export function whyItRuns(event, run) {
  const waits = run.threads.get(event.thread).waitingAt(event.index);
  const waiting = (queue) => waits.filter((wait) => wait.queued.queue === queue);
  const idle = event.time - (event.rested?.time ?? 0);
  return RULES[event.queue]?.({ event, run, waiting, idle, previous: event.rested?.parent.queue }) ?? "";
}
