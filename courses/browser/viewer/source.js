// The program's files, with the line that the step is about.
import { classHighlighter, highlightCode } from "@lezer/highlight";
import { parser } from "@lezer/javascript";
import { button, html, press, reveal } from "./dom.js";
import { queueOf } from "./names.js";

const LONGEST_HIGHLIGHTED = 100_000;

function listing(text) {
  const source = text.replaceAll("\r\n", "\n").replace(/\n$/, "");
  const lines = [];
  const newLine = () => lines.push(html("span", { class: "line" }));
  const write = (piece, classes) => lines.at(-1).append(classes ? html("span", { class: classes }, piece) : piece);
  newLine();
  highlightCode(source, parser.parse(source.slice(0, LONGEST_HIGHLIGHTED)), classHighlighter, write, newLine);
  return html("pre", { class: "listing" }, lines);
}

/** A step that has no line of its own is about the line that queued its task or job. */
function frameOf(event) {
  return (event.trip?.queued ?? event).stack[0] ?? (event.type === "MessageReceived" ? event.letter.sent.stack[0] : null);
}

export class Source {
  #listings = [];
  #marked = null;

  constructor(root, files) {
    this.files = files;
    this.tabs = root.querySelector(".tabs");
    this.box = root.querySelector(".scroller");
    this.tabs.append(...files.map(({ name }, index) => button({ onclick: () => this.#open(index) }, name)));
  }

  load() {
    if (this.files.length) this.#open(0);
  }

  show(event) {
    this.#marked?.removeAttribute("aria-current");
    const frame = frameOf(event);
    const index = this.files.findIndex(({ name }) => name === frame?.file);
    this.#marked = index < 0 ? null : this.#open(index).children[frame.line - 1];
    if (!this.#marked) return;
    this.#marked.ariaCurrent = "step";
    this.#marked.dataset.queue = queueOf(event);
    reveal(this.box, this.#marked);
  }

  #open(index) {
    const shown = (this.#listings[index] ??= listing(this.files[index].text));
    if (!shown.isConnected) this.box.replaceChildren(shown);
    press(this.tabs.children, index);
    return shown;
  }
}
