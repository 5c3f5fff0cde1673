// Bars in a lane. Those too close to tell apart become one, so a lane never has more bars than pixels.
import { html } from "../dom.js";
import { number } from "../format.js";

const THINNEST = 3;
export const LABELLED_EMS = 2.5;
export const ROW_HEIGHT = 1.5;
const MOST_ROWS = 6;

export const rowStyle = (at) => ({ top: `${(at + 0.5) * ROW_HEIGHT}em`, maxHeight: `${ROW_HEIGHT - 0.2}em` });

/** Each bar takes the first free row. The last row's bars stand for so many `others` that find none. */
export function packRows(bars) {
  const rows = [];
  for (const bar of bars) {
    const row = rows.find((each) => each.at(-1).to.index < bar.from.index);
    if (row) row.push(bar);
    else if (rows.length < MOST_ROWS) rows.push([bar]);
    else {
      const last = rows.at(-1).at(-1);
      Object.assign(last, { to: bar.to.index > last.to.index ? bar.to : last.to, others: (last.others ?? 0) + 1 });
    }
  }
  return rows;
}

/** `bars` are { from, to, kind, queue }, in order and not overlapping. `label(bar)` is asked only of those drawn. */
export function drawBars(bars, scale, label, style = {}) {
  const boxes = [];
  for (const bar of bars) {
    const left = Math.min(scale.x(bar.from), scale.width - THINNEST);
    const right = Math.max(scale.x(bar.to), left + THINNEST);
    const last = boxes.at(-1);
    const thin = right - left < 2 * THINNEST;
    if (thin && last?.thin && last.bar.kind === bar.kind && left < last.right) Object.assign(last, { right, count: last.count + 1 });
    else boxes.push({ bar, left, right, thin, count: 1 });
  }
  return boxes.map(({ bar, left, right, count }) => {
    const text = count > 1 ? `${number(count)} in a row` : label(bar);
    const box = { ...style, left: `${left}px`, width: `${right - left}px` };
    const attributes = { class: `bar ${bar.kind}`, "data-queue": bar.queue, title: text, style: box };
    return html("div", attributes, right - left > LABELLED_EMS * scale.em && html("span", {}, text));
  });
}
