// Orders a prediction's lines by drag, tap or keyboard, and keeps each line's queue beside it. The textarea stays the field.
import { changed } from "../fields.js";
import { button } from "../viewer/dom.js";
import { announce } from "./announce.js";
import { makeDraggable } from "./dragging.js";

const KEYS = { ArrowUp: "up", ArrowDown: "down", Delete: "out", Backspace: "out" };
const VERBS = { up: "Move up", down: "Move down", out: "Take out" };

const linesOf = (text) => text.split("\n").filter((line) => line.trim());

class Prediction {
  constructor(root, restored) {
    this.root = root;
    this.textarea = root.querySelector("textarea");
    this.list = root.querySelector(".order");
    this.bank = root.querySelector(".bank ul");
    this.menu = root.querySelector(".queue-slots select");

    const slots = [...root.querySelectorAll(".queue-slots select")];
    const queues = restored[this.menu?.name] ?? slots.map((slot) => slot.value);
    this.rows = linesOf(this.textarea.value).map((text, index) => ({ text, queue: queues[index] ?? "" }));
    root.querySelector(".queue-slots")?.remove();

    this.textarea.addEventListener("input", () => this.readTyping());
    this.list.addEventListener("input", ({ target }) => (this.rows[this.indexOf(target)].queue = target.value));
    if (this.bank) this.offerOrdering();
    this.render();
  }

  offerOrdering() {
    for (const slip of this.bank.querySelectorAll(".slip")) slip.replaceWith(button({ class: "slip" }, slip.textContent));
    const offered = this.slips().map((slip) => slip.textContent);
    this.ordering = this.rows.every(({ text }) => offered.includes(text));

    this.mode = this.root.querySelector("[data-mode]");
    this.mode.hidden = false;
    this.mode.addEventListener("click", () => {
      this.ordering = !this.ordering;
      this.render();
      if (!this.ordering) this.textarea.focus();
    });
    this.bank.addEventListener("click", ({ target }) => {
      if (target.matches(".slip")) this.toggle(target);
    });
    this.list.addEventListener("click", ({ target }) => {
      if (target.dataset.move) this.move(this.indexOf(target), target.dataset.move);
    });
    this.list.addEventListener("keydown", (event) => {
      if (!(event.key in KEYS) || !event.target.matches("li")) return;
      event.preventDefault();
      this.move(this.indexOf(event.target), KEYS[event.key]);
    });

    const name = this.textarea.name;
    makeDraggable(this.bank, { group: { name, pull: "clone", put: false }, sort: false, filter: "[aria-pressed=true]", preventOnFilter: false });
    makeDraggable(this.list, {
      group: { name, pull: false },
      filter: () => !this.ordering,
      handle: "samp",
      preventOnFilter: false,
      onAdd: ({ item, newIndex }) => this.insert({ text: item.textContent, queue: "" }, newIndex),
      onUpdate: ({ oldIndex, newIndex }) => this.insert(this.rows.splice(oldIndex, 1)[0], newIndex),
    });
  }

  slips() {
    return [...(this.bank?.querySelectorAll(".slip") ?? [])];
  }

  indexOf(element) {
    return [...this.list.children].indexOf(element.closest("li"));
  }

  /** A line keeps its queue while others are typed around it, and while it is itself being edited. */
  readTyping() {
    const lines = linesOf(this.textarea.value);
    const before = [...this.rows];
    const sameCount = lines.length === before.length;
    this.rows = lines.map((text, index) => {
      const found = before.findIndex((row) => row.text === text);
      const row = found < 0 ? sameCount && this.rows[index] : before.splice(found, 1)[0];
      return { text, queue: row?.queue ?? "" };
    });
    this.render();
  }

  toggle(slip) {
    const text = slip.textContent;
    const placed = slip.ariaPressed === "true";
    slip.ariaPressed = String(!placed);
    if (placed) this.takeOut(this.rows.findLastIndex((row) => row.text === text));
    else this.insert({ text, queue: "" }, this.rows.length);
  }

  move(index, how) {
    const to = { up: index - 1, down: index + 1, out: Math.min(index, this.rows.length - 2) }[how];
    if (how === "out") this.takeOut(index);
    else if (to in this.rows) this.insert(this.rows.splice(index, 1)[0], to);
    (this.list.children[to] ?? this.list.children[index] ?? this.slips()[0]).focus();
  }

  insert(row, index) {
    this.rows.splice(index, 0, row);
    this.write(`${row.text} is line ${index + 1} of ${this.rows.length}.`);
  }

  takeOut(index) {
    this.write(`${this.rows.splice(index, 1)[0].text} is taken out.`);
  }

  write(news) {
    this.textarea.value = this.rows.map(({ text }) => text).join("\n");
    this.render();
    changed(this.root);
    announce(news);
  }

  render() {
    this.root.classList.toggle("ordering", Boolean(this.ordering));
    this.textarea.hidden = Boolean(this.ordering);
    this.list.hidden = !this.ordering && !(this.menu && this.rows.length);
    this.list.replaceChildren(...this.rows.map((row, index) => this.renderRow(row, index)));
    if (this.mode) this.mode.textContent = this.ordering ? "Type instead" : "Order instead";

    // Where two slips are alike, the one that was picked is the one that shows as placed.
    const placed = this.rows.map(({ text }) => text);
    const pickedFirst = this.slips().sort((a, b) => (b.ariaPressed === "true") - (a.ariaPressed === "true"));
    for (const slip of pickedFirst) {
      const found = placed.indexOf(slip.textContent);
      if (found >= 0) placed.splice(found, 1);
      slip.ariaPressed = String(found >= 0);
    }
  }

  renderRow({ text, queue }, index) {
    const item = this.root.querySelector("template").content.firstElementChild.cloneNode(true);
    const moves = item.querySelector(".moves");
    item.querySelector("samp").textContent = text;
    if (this.menu) {
      const menu = Object.assign(this.menu.cloneNode(true), { value: queue, ariaLabel: `Queue of line ${index + 1}, ${text}` });
      moves.before(menu);
    }
    for (const each of moves.children) each.ariaLabel = `${VERBS[each.dataset.move]}: ${text}`;
    if (this.ordering) item.tabIndex = 0;
    else moves.remove();
    return item;
  }
}

export const enhancePrediction = (root, restored) => new Prediction(root, restored);
