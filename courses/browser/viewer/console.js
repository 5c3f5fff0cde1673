// The output so far, with the student's answer beside it if there is one. Choosing a line shows what caused it.
import { Chain } from "./chain.js";
import { button, html, keyedList, reveal } from "./dom.js";
import { count } from "./format.js";
import { queueOf } from "./names.js";

const MOST_ROWS = 150;
const LONGEST_LINE = 2000;

const clipped = (text) => (text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text);

const isPredicted = (line) => line.event.stream === "stdout" && line.text.trim() !== "";

export class Console {
  constructor(root, viewer, answer) {
    Object.assign(this, { root, viewer, answer });
    this.box = root.querySelector(".scroller");
    this.list = this.box.querySelector("ol");
    this.chain = new Chain(root.querySelector(".chain"), viewer, () => this.#choose(null));
    this.box.addEventListener("keydown", (event) => this.#onKey(event));
    root.querySelector(".columns").hidden = !answer;
    root.classList.toggle("with-answer", Boolean(answer));
  }

  load(run) {
    this.run = run;
    this.chosen = null;
    this.chain.show(run, null);
    this.list.replaceChildren();
    this.draw = keyedList(this.list, ({ key }) => key, (row) => this.#row(row));
  }

  show(now) {
    const lines = this.run.lines.filter((line) => line.event.index <= now.index);
    const mine = this.answer?.values();
    const rows = lines.map((line) => ({ line, mine: mine && isPredicted(line) ? (mine.next().value ?? null) : undefined }));
    const earlier = Math.max(0, rows.length - MOST_ROWS);
    const printed = rows.slice(earlier).map((row) => {
      const { length } = row.line.pieces.findLast(({ event }) => event.index <= now.index);
      return { ...row, text: row.line.text.slice(0, length), key: `${row.line.id} ${length}` };
    });
    const over = now.type === "Exited" && !now.thread;
    // Beside the rest of the answer stands the rest of the real output, so that the two can be compared at any step.
    const [rest, ahead] = mine ? [[...mine], this.run.lines.slice(lines.length).filter(isPredicted)] : [[], []];
    const left = Math.max(rest.length, ahead.length);
    const toCome = Array.from({ length: left }, (_, at) => {
      return { mine: rest[at] ?? null, ahead: ahead[at]?.text, over, key: `mine ${left - at} ${over}` };
    });
    this.draw([...printed, ...toCome.slice(0, MOST_ROWS)]);

    Object.assign(this.box.firstElementChild, { textContent: count(earlier, "earlier line"), hidden: !earlier });
    this.root.querySelector(".aside").textContent = lines.length ? "Click a line to see why" : "Nothing printed yet";
    printed.forEach(({ line }, at) => this.list.children[at].classList.toggle("fresh", line.event === now));
    if (printed.length) reveal(this.box, this.list.children[printed.length - 1]);
    this.chain.mark(now);
  }

  #row({ line, text, mine, ahead, over }) {
    const real = line
      ? button(
        { class: line.event.stream, "data-line": line.id, "data-queue": queueOf(line.event), tabindex: -1,
          "aria-pressed": String(line === this.chosen), onclick: () => this.#choose(line) },
        line.event.stream === "stderr" && html("span", { class: "unseen" }, "stderr: "),
        text.trim() ? html("samp", {}, clipped(text)) : html("span", { class: "unseen" }, "blank line"),
      )
      : html("span", { class: "unprinted" }, ahead ? html("samp", {}, clipped(ahead)) : over ? "nothing more" : "…");
    if (mine === undefined) return html("li", {}, real);
    const judged = line ? text === line.text : over;
    const mark = !judged ? "open" : mine?.trim() === text?.trim() ? "same" : "different";
    const label = html("span", { class: "unseen" }, `Your answer${judged ? `, ${mark}` : ""}: `);
    return html("li", {}, real, html("span", { class: `mine ${mark}` }, label, mine === null ? "no line" : html("samp", {}, clipped(mine))));
  }

  #choose(line) {
    this.chosen = line === this.chosen ? null : line;
    for (const each of this.list.querySelectorAll("button")) each.ariaPressed = String(Number(each.dataset.line) === this.chosen?.id);
    this.chain.show(this.run, this.chosen);
    this.chain.mark(this.run.steps[this.viewer.step]);
    if (!line) this.box.focus();
  }

  /** The console is one stop for Tab; the arrows move among its lines. */
  #onKey(event) {
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const lines = [...this.list.querySelectorAll("button")];
    const at = lines.indexOf(event.target);
    const next = direction && (at < 0 ? lines.at(direction > 0 ? 0 : -1) : lines[at + direction]);
    if (!next) return;
    event.preventDefault();
    next.focus();
  }
}
