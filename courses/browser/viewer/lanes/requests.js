// Simulated clients' requests: striped until the loop reads one, then solid until its client has the answer.
import { html } from "../dom.js";
import { duration, quote, size } from "../format.js";
import { requestName } from "../names.js";
import { when } from "../table.js";
import { drawBars, LABELLED_EMS, packRows, rowStyle, ROW_HEIGHT } from "./bars.js";

const LETTER_WIDTH = 0.48;

const endOf = ({ response, failure }, run) => response ?? failure ?? run.last;
const waitOf = (exchange, run) => (exchange.read ?? endOf(exchange, run)).time - exchange.sent.time;
export const latencyOf = (exchange, run) => endOf(exchange, run).time - exchange.sent.time;
const result = ({ response, failure }) => String(response?.status ?? failure?.error ?? "no answer");

function drawRow(row, at, scale, run) {
  const style = rowStyle(at);
  const summary = ({ exchange, others }) => others
    ? `${others + 1} more requests`
    : `${requestName(exchange)}: ${result(exchange)} after ${duration(latencyOf(exchange, run))}`;
  const stages = row.flatMap((bar) => {
    const read = bar.others ? null : bar.exchange.read;
    const unread = { ...bar, to: read ?? bar.to, kind: "waiting" };
    return read ? [unread, { ...bar, from: read, kind: "running", queue: "io" }] : [unread];
  });
  // A quick answer is too narrow to hold its label, so that goes beside it if there is room.
  const notes = row.map((bar, place) => {
    const [left, right] = [scale.x(bar.from), scale.x(bar.to)];
    const room = (place + 1 < row.length ? scale.x(row[place + 1].from) : scale.width) - right;
    const fits = (text) => (text.length + 2) * LETTER_WIDTH * scale.em < room;
    const text = [summary(bar), duration(latencyOf(bar.exchange, run))].find(fits);
    return right - left < LABELLED_EMS * scale.em && !bar.others && text && html("div", { class: "note", style: { top: style.top, left: `${right}px` } }, html("span", {}, text));
  });
  return [...drawBars(stages, scale, summary, style), ...notes];
}

export function requests(run) {
  if (!run.exchanges.length) return null;
  const rows = packRows(run.exchanges.map((exchange) => ({ from: exchange.sent, to: endOf(exchange, run), exchange })));
  const draw = (scale) => rows.flatMap((row, at) => drawRow(row, at, scale, run));
  return {
    lanes: [{ id: "requests", name: "Requests", height: rows.length * ROW_HEIGHT + 0.3, draw }],
    legend: ["running", "waiting"],
    table: {
      caption: "Requests",
      columns: ["Request", "Sent", "Unread for", "Read by", "Latency", "Status", "Body"],
      items: run.exchanges,
      start: ({ sent }) => sent,
      cells: (exchange) => [
        requestName(exchange),
        when(exchange.sent),
        duration(waitOf(exchange, run)),
        exchange.read ? run.threadName(exchange.read.thread) : "–",
        exchange.response ? duration(latencyOf(exchange, run)) : "–",
        result(exchange),
        exchange.response ? `${quote(exchange.response.body)} (${size(exchange.response.size)})` : "–",
      ],
    },
  };
}
