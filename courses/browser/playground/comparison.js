// Two runs against each other: their timelines on one axis, and a table of what they cost.
import { html } from "../viewer/dom.js";
import { duration, quote, size } from "../viewer/format.js";
import { waitOf } from "../viewer/lanes/pool.js";
import { holds, length } from "../viewer/lanes/threads.js";
import { WAYS } from "../viewer/names.js";

const longest = (values) => values.reduce((most, value) => Math.max(most, value), 0);
const bytes = (way) => (run) => run.letters.reduce((sum, { sent }) => sum + sent[way], 0);
const row = (title, cells) => html("tr", {}, html("th", { scope: "row" }, title), cells);

const MEASURES = [
  ["Total time", duration, (run) => run.last.time],
  ["Longest block of the main loop", duration, (run) => longest(holds(run).map(length))],
  ["Longest wait for a pool thread", duration, (run) => longest(run.trips.map((trip) => waitOf(trip, run)))],
  ...WAYS.map((way) => [`Bytes ${way}`, size, bytes(way)]),
];

function outputRow(runs) {
  const textsAt = (index) => runs.map((run) => run.lines[index]?.text);
  const indices = [...Array(longest(runs.map((run) => run.lines.length))).keys()];
  const first = indices.find((index) => new Set(textsAt(index)).size > 1);
  if (first === undefined) return row("Output", html("td", { colspan: 2 }, "The same"));
  const cells = textsAt(first).map((text) => html("td", {}, text === undefined ? "no line" : quote(text)));
  return row(`Output first differs at line ${first + 1}`, cells);
}

export function compare(viewers, table) {
  const runs = viewers.map((viewer) => viewer.run);
  for (const viewer of viewers) viewer.timeline.alignWith(runs);
  const rows = MEASURES.flatMap(([title, format, measure]) => {
    const values = runs.map(measure);
    const bar = (value) => html("span", { class: "share", style: { width: `${(100 * value) / longest(values)}%` } });
    return longest(values) ? [row(title, values.map((value) => html("td", {}, format(value), bar(value))))] : [];
  });
  table.tBodies[0].replaceChildren(...rows, outputRow(runs));
}
