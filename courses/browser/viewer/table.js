// A section of the timeline as a table, a page at a time. The first cell of a row leads to its step.
import { button, html } from "./dom.js";
import { clock, number } from "./format.js";

const PAGE = 100;

/** A time for a cell. The run may have ended first. */
export const when = (event) => (event ? clock(event.time) : "–");

export function table({ caption, columns, items, start, cells }, viewer) {
  const body = html("tbody");
  const more = button({ class: "link", onclick: () => addPage().querySelector("button").focus() });

  function row(item) {
    const { index } = start(item);
    const link = button({ class: "link", "aria-label": `Go to step ${number(index + 1)}`, onclick: () => viewer.go(index) }, number(index + 1));
    return html("tr", {}, html("th", { scope: "row" }, link), cells(item).map((cell) => html("td", {}, cell)));
  }

  function addPage() {
    const rows = items.slice(body.rows.length, body.rows.length + PAGE).map(row);
    body.append(...rows);
    const left = items.length - body.rows.length;
    Object.assign(more, { textContent: `Show more (${number(left)} left)`, hidden: !left });
    return rows[0];
  }

  addPage();
  const head = html("thead", {}, html("tr", {}, ["Step", ...columns].map((title) => html("th", { scope: "col" }, title))));
  return html("div", {}, html("table", {}, html("caption", {}, caption), head, body), more);
}
