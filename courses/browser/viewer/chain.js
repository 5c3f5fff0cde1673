// The chain of causes of one output line, from the main script on. Each link leads to its step.
import { button, html } from "./dom.js";
import { count, quote } from "./format.js";
import { queueOf } from "./names.js";
import { narrate } from "./narration.js";

const FIRST_LINKS = 3;
const LAST_LINKS = 7;

function causes(event) {
  const chain = [];
  for (let link = event; link; link = link.parent) {
    // A script is queued and run in the same breath.
    if (link.type !== "Queued" || link.queue !== "script") chain.push(link);
  }
  return chain.reverse();
}

export class Chain {
  constructor(root, viewer, close) {
    Object.assign(this, { root, viewer });
    root.querySelector("button").addEventListener("click", close);
    root.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  }

  show(run, line) {
    this.root.hidden = !line;
    if (!line) return;
    const links = causes(line.event);
    const item = (event) => html(
      "li",
      { "data-queue": queueOf(event) },
      button({ "data-step": event.index, onclick: () => this.viewer.go(event.index) }, narrate(event, run).what),
    );
    const skipped = links.length - FIRST_LINKS - LAST_LINKS;
    const items = skipped > 1
      ? [...links.slice(0, FIRST_LINKS).map(item), html("li", {}, count(skipped, "more link")), ...links.slice(-LAST_LINKS).map(item)]
      : links.map(item);
    this.root.querySelector(".panel-title span").textContent = `What led to ${quote(line.text)}`;
    this.root.querySelector("ol").replaceChildren(...items);
    this.root.focus({ preventScroll: true });
  }

  mark(now) {
    for (const link of this.root.querySelectorAll("[data-step]")) {
      link.ariaCurrent = Number(link.dataset.step) === now.index ? "step" : null;
    }
  }
}
