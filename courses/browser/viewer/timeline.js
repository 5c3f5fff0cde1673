// The whole run as lanes, with a playhead. It is drawn once for each run and width; a step moves only the playhead.
import { html, press } from "./dom.js";
import { SECTIONS } from "./lanes/index.js";
import { BLOCKING } from "./run.js";
import { stepScale, timeScale } from "./scales.js";
import { table } from "./table.js";

const [BY_TIME, BY_STEP, AS_TABLE] = [0, 1, 2];
const AXIS_HEIGHT = 1.5;

// Where order is all that matters, callbacks are too brief to see on an axis of time.
const takesTime = (run) =>
  run.exchanges.length > 0 || run.steps.some(({ type, api, cost }) => type === "Blocked" || (cost >= BLOCKING / 2 && api !== "start-up"));

export class Timeline {
  #form = null;
  #until = 0;
  #width = 0;
  #resizes = new ResizeObserver(() => this.plot.clientWidth !== this.#width && this.#draw());

  constructor(root, viewer) {
    Object.assign(this, { root, viewer });
    this.plot = root.querySelector(".plot");
    this.forms = [...root.querySelector(".tabs").children];
    this.forms.forEach((tab, form) => tab.addEventListener("click", () => this.#setForm(form)));
    const seek = ({ clientX }) => viewer.go(this.scale.stepAt(clientX - this.plot.getBoundingClientRect().left));
    this.plot.addEventListener("click", seek);
    this.plot.addEventListener("pointermove", (event) => event.buttons === 1 && seek(event));
    this.#resizes.observe(this.plot);
  }

  load(run) {
    this.run = run;
    this.now = run.steps[0];
    this.#compose([run]);
    this.#setForm(this.#form ?? (takesTime(run) ? BY_TIME : BY_STEP));
  }

  show(event) {
    this.now = event;
    if (this.scale) this.plot.firstElementChild.style.width = `${this.scale.x(event)}px`;
  }

  stop() {
    this.#resizes.disconnect();
  }

  /** Puts the timeline first, on an axis that suits all these runs, so that it can be read against theirs. */
  alignWith(runs) {
    this.#until = Math.max(...runs.map((run) => run.last.time));
    this.#compose(runs);
    this.viewer.querySelector(".stage").before(this.root);
    this.#setForm(runs.some(takesTime) ? BY_TIME : BY_STEP);
  }

  #compose(peers) {
    this.sections = SECTIONS.map((section) => section(this.run, peers)).filter(Boolean);
    const keys = this.sections.flatMap((section) => section.legend);
    const key = (kind) => html("li", {}, html("span", { class: `key ${kind}` }), kind);
    this.root.querySelector(".legend").replaceChildren(...[...new Set(keys)].map(key));
  }

  #setForm(form) {
    this.#form = form;
    press(this.forms, form);
    const tables = this.root.querySelector(".tables");
    tables.hidden = form !== AS_TABLE;
    for (const part of this.root.querySelectorAll(".chart, .legend")) part.hidden = form === AS_TABLE;
    tables.replaceChildren(...(tables.hidden ? [] : this.sections.map((section) => table(section.table, this.viewer))));
    this.#draw();
  }

  #draw() {
    this.#width = this.plot.clientWidth;
    if (!this.#width) return;
    const em = parseFloat(getComputedStyle(this.plot).fontSize);
    const frame = { width: this.#width, em };
    this.scale = this.#form === BY_STEP ? stepScale(this.run, frame) : timeScale(this.run, frame, this.#until);
    const lanes = this.sections.flatMap((section) => section.lanes ?? []);
    const middles = new Map();
    let top = AXIS_HEIGHT;
    for (const { id, height } of lanes) {
      middles.set(id, (top + height / 2) * em);
      top += height;
    }
    const row = (height, kind, ...children) => html("div", { class: kind, style: { height: `${height}em` } }, ...children);
    const ticks = this.scale.ticks.map(({ x, label }) => html("span", { style: { left: `${x}px` } }, label));
    this.root.querySelector(".lane-names").replaceChildren(
      row(AXIS_HEIGHT, null),
      ...lanes.map(({ name, height }) => row(height, null, html("span", {}, name))),
    );
    this.plot.lastElementChild.replaceChildren(
      row(AXIS_HEIGHT, "axis", ticks),
      ...lanes.map((lane) => row(lane.height, "lane", lane.draw(this.scale))),
      ...this.sections.flatMap((section) => section.overlay?.(this.scale, middles) ?? []),
    );
    this.show(this.now);
  }
}
