// A lane for the main thread and for each worker and process: what ran, what blocked the loop, and where it slept.
import { capital, duration } from "../format.js";
import { requestName, taskName } from "../names.js";
import { BLOCKING, isDrained } from "../run.js";
import { when } from "../table.js";
import { drawBars } from "./bars.js";

export const length = ({ from, to }) => to.time - from.time;

/** Each stretch in which the thread did one thing. */
function stretches(thread, run) {
  const found = [];
  let open = null;
  for (const event of thread.steps) {
    const { running, blocked } = event.state;
    const startsUp = event === thread.steps[0] && event.type === "Worked";
    if (open && (open.running !== running || open.blocked !== blocked || event.type === "Exited")) {
      open.to = event;
      open = null;
    }
    if (!open && (running || startsUp)) {
      const kind = running && !blocked ? "running" : "waiting";
      found.push((open = { from: event, to: run.last, thread: thread.id, running, blocked, kind, queue: running?.queue }));
    }
  }
  return found;
}

/** The stretches in which a process's main loop could not turn: a callback, with the ticks and microtasks after it. */
export function holds(run, thread = 0) {
  const found = [];
  for (const { from, to, running } of stretches(run.threads.get(thread), run)) {
    if (!running) continue;
    const last = found.at(-1);
    if (last && (isDrained(running.queue) || last.to === from)) last.to = to;
    else found.push({ from, to, running, thread, kind: "blocked" });
  }
  return found;
}

/** A library queues a request's handler or a Piscina task, so the line of its work says more than the task's own. */
function nameOf({ wait: { queued }, handles, heaviest }, run) {
  if (handles) return [`handler of ${requestName(handles)}`, heaviest && run.place(heaviest)];
  if (heaviest && !queued.stack.length && queued.queue !== "script") return [heaviest.api, run.place(heaviest)];
  return [taskName(queued), run.place(queued)];
}

function activity(stretch, run) {
  if (!stretch.running) return "starting up";
  if (stretch.blocked) return "asleep in Atomics.wait";
  const name = nameOf(stretch.running, run).filter(Boolean).join(", ");
  return stretch.kind === "blocked" ? `loop blocked ${duration(length(stretch))}: ${name}` : name;
}

export function threads(run) {
  const mainThreads = [...run.threads.values()].filter(({ id, process }) => id === process);
  const blocks = mainThreads.flatMap(({ id }) => holds(run, id)).filter((hold) => length(hold) >= BLOCKING);
  const byThread = [...run.threads.values()].map((thread) => [thread.id, stretches(thread, run)]);
  const label = (stretch) => activity(stretch, run);
  const lanes = byThread.map(([id, bars]) => ({
    id: `thread ${id}`,
    name: capital(run.threadName(id)),
    height: run.letters.length ? 4 : 2.2, // room for arrows
    draw: (scale) => [...drawBars(bars, scale, label), ...drawBars(blocks.filter(({ thread }) => thread === id), scale, label)],
  }));
  const items = [...blocks, ...byThread.flatMap(([, bars]) => bars)].sort((one, other) => one.from.index - other.from.index);
  return {
    lanes,
    legend: ["running", "waiting", "blocked"].filter((kind) => items.some((item) => item.kind === kind)),
    table: {
      caption: "Threads",
      columns: ["Thread", "Doing", "Phase", "From", "For"],
      items,
      start: ({ from }) => from,
      cells: (item) => [run.threadName(item.thread), label(item), item.from.phase, when(item.from), duration(length(item))],
    },
  };
}
