// A lane for the main thread and for each worker: what ran, what blocked the loop, and where it slept.
import { capital, duration, threadName } from "../format.js";
import { taskName } from "../names.js";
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

/** The stretches in which the main thread's loop could not turn: a callback, with the ticks and microtasks after it. */
export function holds(run) {
  const found = [];
  for (const { from, to, running } of stretches(run.threads.get(0), run)) {
    const last = found.at(-1);
    if (last && (isDrained(running.queue) || last.to === from)) last.to = to;
    else found.push({ from, to, running, thread: 0, kind: "blocked" });
  }
  return found;
}

function activity(stretch, run) {
  if (!stretch.running) return "starting up";
  if (stretch.blocked) return "asleep in Atomics.wait";
  const { queued } = stretch.running.wait;
  const name = [taskName(queued), run.place(queued)].filter(Boolean).join(", ");
  return stretch.kind === "blocked" ? `loop blocked ${duration(length(stretch))}: ${name}` : name;
}

export function threads(run) {
  const blocks = holds(run).filter((hold) => length(hold) >= BLOCKING);
  const byThread = [...run.threads.values()].map((thread) => [thread.id, stretches(thread, run)]);
  const label = (stretch) => activity(stretch, run);
  const lanes = byThread.map(([id, bars]) => ({
    id: `thread ${id}`,
    name: capital(threadName(id)),
    height: run.letters.length ? 4 : 2.2, // room for arrows
    draw: (scale) => [...drawBars(bars, scale, label), ...(id ? [] : drawBars(blocks, scale, label))],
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
      cells: (item) => [threadName(item.thread), label(item), item.from.phase, when(item.from), duration(length(item))],
    },
  };
}
