// <loop-viewer>: shows the document in the JSON script element inside it, or the one given to `open`.
//
// It holds the run and the step. Each panel has `load(run)` and `show(event)`, and asks for changes through `go`.
import { Console } from "./console.js";
import { html } from "./dom.js";
import { count } from "./format.js";
import { Machine } from "./machine.js";
import { Outcomes } from "./outcomes.js";
import { Player } from "./player.js";
import { Run } from "./run.js";
import { Source } from "./source.js";
import { Timeline } from "./timeline.js";
import skeleton from "./viewer.html";

const VERSION = 1;
const TRACE_VERSION = 1;

export class Viewer extends HTMLElement {
  #panels = [];
  #cut = false;

  connectedCallback() {
    const data = this.querySelector(":scope > script");
    if (data) this.open(JSON.parse(data.textContent));
  }

  disconnectedCallback() {
    for (const panel of this.#panels) panel.stop?.();
  }

  open({ version, files, runs, complete, step, cut, answer }) {
    this.disconnectedCallback();
    if (version !== VERSION || runs.some(({ trace }) => trace.version !== TRACE_VERSION)) {
      const message = "This run comes from another version of Looplab. Reload the page.";
      return this.replaceChildren(html("p", { class: "notice problem", role: "alert" }, message));
    }
    this.innerHTML = skeleton;
    this.tabIndex = -1; // a click anywhere inside gives it the keys
    this.ariaLive = "off"; // it makes its own announcements, even inside a live region
    this.#cut = cut;
    this.runs = runs.map((run) => new Run(run, files[0]?.name));
    const part = (name) => this.querySelector(`.${name}`);
    this.timeline = new Timeline(part("timeline"), this);
    this.#panels = [
      new Outcomes(part("outcomes"), this, complete),
      new Player(part("player"), this, cut),
      new Machine(part("machine")),
      this.timeline,
      new Source(part("source"), files),
      new Console(part("console"), this, answer),
    ];
    this.choose(this.runs[0], this.runs[0].stepFor(step ?? 0));
  }

  choose(run, step) {
    this.run = run;
    const caveats = [
      this.#cut && "The run is shown only up to the step where your answer goes wrong. Work out what comes next.",
      run.omitted && `The run is too long to show in full, so it lacks its last ${count(run.omitted, "step")}.`,
      run.ending && `The program does not end normally. ${run.ending}`,
      run.unsent && `${count(run.unsent, "request")} could not be sent: the program did not listen on the port.`,
      run.last.reason === "horizon" && run.last.message,
    ].filter(Boolean);
    const notice = Object.assign(this.querySelector(".caveat"), { textContent: caveats.join(" "), hidden: !caveats.length });
    notice.classList.toggle("problem", Boolean(run.ending));
    for (const panel of this.#panels) panel.load(run);
    this.go(step);
  }

  go(step) {
    this.step = Math.max(0, Math.min(step, this.run.last.index));
    for (const panel of this.#panels) panel.show?.(this.run.steps[this.step]);
  }
}
