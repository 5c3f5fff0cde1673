// A board of threads by waves, on which jobs are placed by drag, tap or keyboard. Each job's two menus stay the fields.
import { changed } from "../fields.js";
import { button, html } from "../viewer/dom.js";
import { announce } from "./announce.js";
import { makeDraggable } from "./dragging.js";

const optionsOf = (menu) => [...menu.options].map(({ value }) => value).filter(Boolean);
const isPlaced = ({ thread, wave }) => thread.value && wave.value;

class Board {
  constructor(root) {
    this.root = root;
    this.jobs = [...root.querySelectorAll("[data-call]")].map((row) => ({
      id: row.dataset.call,
      api: row.dataset.api,
      cost: row.dataset.cost,
      thread: row.querySelector("[data-asks=thread] select"),
      wave: row.querySelector("[data-asks=wave] select"),
    }));
    this.tray = root.querySelector(".tray");
    this.table = root.querySelector("table");
    this.picked = null;

    const board = root.querySelector(".board");
    board.hidden = false;
    board.addEventListener("click", ({ target }) => {
      if (target.matches("button")) this.press(target);
    });
    root.querySelector(".pool-calls").addEventListener("input", () => this.render());
    this.takeDrops(this.tray);
    this.render();
  }

  /** The job that the next empty place takes. */
  get inHand() {
    return this.picked ?? this.jobs.find((job) => !isPlaced(job));
  }

  press(pressed) {
    const job = this.jobs.find(({ id }) => id === pressed.dataset.job);
    const place = pressed.parentElement.dataset;
    if (!job && !this.inHand) return announce("Every job is placed. Pick one to move it.");
    const moved = job ?? this.inHand;
    if (!job) this.put(moved, place);
    else if (job === this.picked && isPlaced(job)) this.put(job, {});
    else {
      this.picked = job;
      this.render();
      announce(`Job ${job.id} is picked. Choose its place${isPlaced(job) ? ", or press again to take it out" : ""}.`);
    }
    this.root.querySelector(`[data-job="${moved.id}"]`).focus();
  }

  put(job, { thread = "", wave = "" }) {
    job.thread.value = thread;
    job.wave.value = wave;
    this.picked = null;
    changed(job.thread);
    announce(thread ? `Job ${job.id} is on thread ${thread}, in wave ${wave}.` : `Job ${job.id} is taken out.`);
  }

  takeDrops(holder) {
    makeDraggable(holder, {
      group: this.jobs[0].thread.name,
      draggable: ".job",
      sort: false,
      // The board is drawn anew, which must wait until the drag has let go of it.
      onAdd: ({ item }) => setTimeout(() => this.put(this.jobs.find(({ id }) => id === item.dataset.job), holder.dataset)),
    });
  }

  render() {
    const placed = this.jobs.filter(isPlaced);
    const lastWave = Math.max(1, ...placed.map(({ wave }) => Number(wave.value)));
    const waves = optionsOf(this.jobs[0].wave).slice(0, lastWave + 1);
    this.tray.replaceChildren(...this.jobs.filter((job) => !isPlaced(job)).map((job) => this.chip(job, "not placed")));

    this.table.replaceChildren();
    const headings = waves.map((wave) => html("th", { scope: "col" }, `Wave ${wave}`));
    this.table.insertRow().append(html("td"), ...headings);
    for (const thread of optionsOf(this.jobs[0].thread)) {
      const heading = html("th", { scope: "row" }, `Thread ${thread}`);
      this.table.insertRow().append(heading, ...waves.map((wave) => this.cell(thread, wave)));
    }
  }

  cell(thread, wave) {
    const where = `thread ${thread}, wave ${wave}`;
    const here = this.jobs.filter((job) => job.thread.value === thread && job.wave.value === wave);
    const label = this.inHand ? `Put job ${this.inHand.id} on ${where}` : `Empty: ${where}`;
    const content = here.length ? here.map((job) => this.chip(job, where)) : button({ class: "vacant", "aria-label": label });
    const place = html("div", { class: "place", "data-thread": thread, "data-wave": wave }, content);
    this.takeDrops(place);
    return html("td", {}, place);
  }

  chip(job, where) {
    const said = { title: job.api, "aria-label": `Job ${job.id}, ${job.api}, ${job.cost}: ${where}`, "aria-pressed": job === this.inHand };
    return button({ class: "job", "data-job": job.id, ...said, "data-cost": job.cost }, job.id);
  }
}

export const enhancePool = (root) => new Board(root);
