// One thread at a step: its loop's phase, its call stack and its queues. It follows the thread that the step is on.
import { button, html, keyedList, press } from "./dom.js";
import { capital, number } from "./format.js";
import { taskName } from "./names.js";
import { Queues } from "./queues.js";

const DEEPEST = 4;

function situation(state) {
  if (!state) return ["Not started", ""];
  if (state.ended) return ["Ended", ""];
  if (state.blocked) return ["Asleep", "in Atomics.wait"];
  if (state.phase === "main") return ["Script", "loop not started"];
  if (state.phase === "exit") return ["Exiting", "loop has ended"];
  return [state.turn ? `Turn ${number(state.turn)}` : "Before turn 1", state.running ? "running" : "stack empty"];
}

/** The calls that are under way. Some events carry another stack: where their task was set up, or a worker's. */
function frames(event, running) {
  const borrowed = event.type === "Cancelled" || event.origin != null || ["then", "await"].includes(event.api);
  return event.type !== "Started" && event.cause === running.task && !borrowed ? event.stack : [];
}

export class Machine {
  constructor(root) {
    this.tabs = root.querySelector(".tabs");
    this.ring = root.querySelector(".ring");
    this.queues = new Queues(root.querySelector(".queues"));
    this.showCalls = keyedList(root.querySelector(".calls ol"), ({ key }) => key, ({ name, place, queue }) =>
      html("li", { "data-queue": queue }, html("span", {}, name), " ", html("small", {}, place)));
  }

  load(run) {
    this.run = run;
    this.threads = [...run.threads.values()];
    const tab = (thread) => button({ onclick: () => this.#draw(thread) }, capital(run.threadName(thread.id)));
    this.tabs.replaceChildren(...this.threads.map(tab));
    this.tabs.hidden = this.threads.length === 1;
    this.queues.load(run);
  }

  show(event) {
    this.event = event;
    this.#draw(this.run.threads.get(event.thread));
  }

  #draw(thread) {
    const state = thread.stateAt(this.event.index);
    press(this.tabs.children, this.threads.indexOf(thread));
    for (const phase of this.ring.querySelectorAll("li")) {
      phase.ariaCurrent = phase.dataset.phase === state?.phase && !state.ended ? "step" : null;
    }
    situation(state).forEach((text, index) => (this.ring.lastElementChild.children[index].textContent = text));
    this.showCalls(this.#calls(state));
    this.queues.show(thread, this.event);
  }

  /** Innermost first, down to the task that the loop is running. */
  #calls(state) {
    if (!state?.running) return [];
    const { running, blocked } = state;
    const all = frames(blocked ?? this.event, running);
    const calls = all.map((frame) => ({ name: frame.function || "(anonymous)", place: this.run.place({ stack: [frame] }) }));
    const task = { name: taskName(running.wait.queued), queue: running.queue, place: "" };
    // The outermost frame, if it has no name, is the task itself.
    if (all.at(-1)?.function === "") task.place = calls.pop().place;
    if (calls.length > DEEPEST) calls.splice(DEEPEST - 1, Infinity, { name: `${calls.length - DEEPEST + 1} more`, place: "" });
    return [...calls, task].map((call, at) => ({ ...call, key: [running.index, calls.length - at, call.name, call.place].join() }));
  }
}
