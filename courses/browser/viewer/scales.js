// The timeline's two axes. Each gives `x(event)` and `xAt(time)` in pixels, `stepAt(x)`, and `ticks` to label.
import { duration, number } from "./format.js";

const TICK_SPACING_EMS = 6;

function scale(run, frame, valueOf, valueAt, end, label) {
  const pixels = (value) => (value / end) * frame.width;
  const rough = Math.max(1, (end * TICK_SPACING_EMS * frame.em) / frame.width);
  const spacing = [1, 2, 5, 10].map((digit) => digit * 10 ** Math.floor(Math.log10(rough))).find((each) => each >= rough);
  const values = Array.from({ length: Math.ceil(end / spacing - 0.5) }, (_, at) => at * spacing);
  const x = (event) => pixels(valueOf(event));
  return {
    ...frame,
    x,
    xAt: (time) => pixels(valueAt(time)),
    stepAt: (left) => run.steps.findLast((event) => x(event) <= left)?.index ?? 0,
    ticks: values.map((value) => ({ x: pixels(value), label: label(value) })),
  };
}

export function timeScale(run, frame, until) {
  return scale(run, frame, (event) => event.time, (time) => Math.min(time, run.last.time), Math.max(run.last.time, until, 1), duration);
}

export function stepScale(run, frame) {
  const step = (event) => event.index + 1;
  return scale(run, frame, step, (time) => step(run.stepAt(time)), run.steps.length, (value) => (value ? number(value) : "step"));
}
