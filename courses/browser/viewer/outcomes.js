// A racy program's outcomes, and the step at which the one on show parts from the one seen before.
import { button, html, press } from "./dom.js";
import { count, number } from "./format.js";
import { narrate } from "./narration.js";

const isTelling = ({ type }) => type === "Started" || type === "Printed" || type === "Exited";
const signature = (event) => JSON.stringify(event && [event.type, event.wait?.queued.api, event.stack[0], event.text, event.code]);
const lowered = (text) => text.charAt(0).toLowerCase() + text.slice(1);

/** The first step at which some thread does something else. Threads that only overlap differently have not parted. */
function parting(run, other) {
  const partings = [...run.threads.values()].flatMap(({ id, steps }) => {
    const theirs = other.threads.get(id)?.steps.filter(isTelling) ?? [];
    const ours = steps.filter(isTelling);
    const at = ours.findIndex((event, index) => signature(event) !== signature(theirs[index]));
    return at < 0 ? [] : [{ here: ours[at], there: theirs[at] }];
  });
  return partings.sort((one, two) => one.here.index - two.here.index)[0];
}

export class Outcomes {
  constructor(root, viewer, complete) {
    Object.assign(this, { root, viewer, runs: viewer.runs, shown: viewer.runs[1] });
    root.hidden = this.runs.length === 1 && complete;
    const tabs = this.runs.map((run, index) =>
      button({ onclick: () => this.#choose(run) }, `Outcome ${index + 1}`, run.rare && html("small", {}, " rare")));
    const tally = `${complete ? "" : "At least "}${count(tabs.length, "possible outcome")}`;
    const doubt = html("span", {}, "There are too many schedules to try them all.");
    root.querySelector(".tabs").append(html("strong", {}, tally), ...(tabs.length > 1 ? tabs : [doubt]));
    root.querySelector("p").ariaLive = "polite";
    root.querySelector(".link").addEventListener("click", () => viewer.go(this.parting.here.index));
  }

  load(run) {
    const other = this.shown;
    this.shown = run;
    this.parting = other && parting(run, other);
    press(this.root.querySelectorAll(".tabs button"), this.runs.indexOf(run));
    const explanation = [...run.explanation, ...(run.rare ? ["This takes a busy machine."] : [])];
    this.root.querySelector(".explanation").textContent = explanation.join(" ");
    this.root.querySelector(".link").hidden = !this.parting;
    this.root.querySelector(".parting").textContent = this.parting ? this.#describe(run, other) : "";
  }

  #describe(run, other) {
    const { here, there } = this.parting;
    const instead = there ? `; there, ${lowered(narrate(there, other).what)}` : "";
    const where = `It parts from outcome ${this.runs.indexOf(other) + 1} at step ${number(here.index + 1)}`;
    return `${where}. Here, ${lowered(narrate(here, run).what)}${instead}.`;
  }

  #choose(run) {
    if (run !== this.shown) this.viewer.choose(run, parting(run, this.shown)?.here.index ?? 0);
  }
}
