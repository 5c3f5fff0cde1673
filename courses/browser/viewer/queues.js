// What waits in each of a thread's queues, next to run first.
import { html, keyedList } from "./dom.js";
import { duration, number } from "./format.js";
import { QUEUES } from "./names.js";

const ALWAYS_SHOWN = new Set(["tick", "microtask", "timer", "io", "immediate"]);
const MOST_CHIPS = 3;

function progress({ queued, due, trips }, now) {
  if (queued.queue === "timer") return due <= now.time ? "due" : `in ${duration(due - now.time)}`;
  const trip = trips.findLast((each) => each.queued.index <= now.index);
  if (!trip) return "";
  if (trip.finished?.index <= now.index) return "done";
  return trip.started?.index <= now.index ? `on pool ${trip.started.pool_thread + 1}` : "waiting";
}

function chip({ name, detail, more }) {
  return html("li", { class: more ? "more" : "chip" }, html("span", {}, name), " ", detail && html("small", {}, detail));
}

export class Queues {
  constructor(root) {
    this.root = root;
  }

  load(run) {
    this.run = run;
    const used = new Set(run.steps.map((event) => event.queue));
    const shown = Object.keys(QUEUES).filter((queue) => ALWAYS_SHOWN.has(queue) || used.has(queue));
    this.rows = shown.map((queue) => {
      const list = html("ol");
      const node = html("div", { "data-queue": queue }, html("dt", {}, QUEUES[queue].title), html("dd", {}, list));
      return { queue, node, draw: keyedList(list, ({ key, detail }) => `${key} ${detail}`, chip) };
    });
    this.root.replaceChildren(...this.rows.map(({ node }) => node));
  }

  show(thread, now) {
    const waiting = Map.groupBy(thread.waitingAt(now.index), (wait) => wait.queued.queue);
    const running = thread.stateAt(now.index)?.running?.queue;
    waiting.get("timer")?.sort((one, other) => one.due - other.due);
    for (const { queue, node, draw } of this.rows) {
      const waits = waiting.get(queue) ?? [];
      const chips = waits.slice(0, MOST_CHIPS).map((wait) => ({
        key: wait.queued.index,
        name: wait.queued.api.split(".").at(-1),
        detail: [this.run.place(wait.queued), progress(wait, now)].filter(Boolean).join(" · "),
      }));
      const rest = waits.length - chips.length;
      draw(rest ? [...chips, { key: `more ${rest}`, name: `+${number(rest)}`, more: true }] : chips);
      node.classList.toggle("running", queue === running);
    }
  }
}
