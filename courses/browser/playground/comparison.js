// Two runs against each other: their timelines on one axis, and a table of what they cost.
import { html } from "../viewer/dom.js";
import { duration, quote, size } from "../viewer/format.js";
import { peakBuffered } from "../viewer/lanes/buffers.js";
import { highest } from "../viewer/lanes/chart.js";
import { waitOf } from "../viewer/lanes/pool.js";
import { latencyOf } from "../viewer/lanes/requests.js";
import { holds, length } from "../viewer/lanes/threads.js";
import { WAYS } from "../viewer/names.js";

const bytes = (way) => (run) => run.letters.reduce((sum, { sent }) => sum + sent[way], 0);
const row = (title, cells) => html("tr", {}, html("th", { scope: "row" }, title), cells);

const MEASURES = [
  ["Total time", duration, (run) => run.last.time],
  ["Longest block of the main loop", duration, (run) => highest(holds(run).map(length))],
  ["Longest wait for a pool thread", duration, (run) => highest(run.trips.map((trip) => waitOf(trip, run)))],
  ...WAYS.map((way) => [`Bytes ${way}`, size, bytes(way)]),
  ["Most bytes buffered in streams", size, peakBuffered],
];
const MOST_ROUTES = 6;

function latencies(runs) {
  const routeOf = ({ sent }) => sent.path.split("?")[0];
  const routes = [...new Set(runs.flatMap((run) => run.exchanges.map(routeOf)))].slice(0, MOST_ROUTES);
  return routes.map((route) => {
    const own = (run) => run.exchanges.filter((exchange) => routeOf(exchange) === route);
    const format = (value, run) => {
      if (!own(run).length) return "not sent";
      return own(run).every(({ response }) => response) ? duration(value) : "no answer";
    };
    return [`Slowest answer to ${route}`, format, (run) => highest(own(run).map((exchange) => latencyOf(exchange, run)))];
  });
}

function outputRow(runs) {
  const textsAt = (index) => runs.map((run) => run.lines[index]?.text);
  const indices = [...Array(highest(runs.map((run) => run.lines.length))).keys()];
  const first = indices.find((index) => new Set(textsAt(index)).size > 1);
  if (first === undefined) return row("Output", html("td", { colspan: 2 }, "The same"));
  const cells = textsAt(first).map((text) => html("td", {}, text === undefined ? "no line" : quote(text)));
  return row(`Output first differs at line ${first + 1}`, cells);
}

export function compare(viewers, table) {
  const runs = viewers.map((viewer) => viewer.run);
  for (const viewer of viewers) viewer.timeline.alignWith(runs);
  const rows = [...latencies(runs), ...MEASURES].flatMap(([title, format, measure]) => {
    const values = runs.map(measure);
    const bar = (value) => html("span", { class: "share", style: { width: `${(100 * value) / highest(values)}%` } });
    return highest(values) ? [row(title, values.map((value, side) => html("td", {}, format(value, runs[side]), bar(value))))] : [];
  });
  table.tBodies[0].replaceChildren(...rows, outputRow(runs));
}
