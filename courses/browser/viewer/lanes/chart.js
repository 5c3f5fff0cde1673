// A quantity over the run, as a stepped area whose highest value is written on it.
import { html, svg } from "../dom.js";

export const CHART_HEIGHT = 3.6;
const TOP = 100;

/** Each of `points` is { x, value } and holds until the next. The chart is as tall as `ceiling`. */
export function drawChart(points, scale, ceiling, format) {
  const peak = points.reduce((most, point) => (point.value > most.value ? point : most));
  const steps = points.map(({ x, value }) => `H${x.toFixed(1)}V${(TOP * (1 - value / ceiling)).toFixed(1)}`);
  const outline = `M0 ${TOP}${steps.join("")}H${scale.width}V${TOP}`;
  const side = peak.x > scale.width / 2 ? { right: `${scale.width - peak.x}px` } : { left: `${peak.x}px` };
  return [
    svg("svg", { class: "area", viewBox: `0 0 ${scale.width} ${TOP}`, preserveAspectRatio: "none" }, svg("path", { d: outline })),
    html("span", { class: "peak", style: side }, `peak ${format(peak.value)}`),
  ];
}

export const highest = (values) => values.reduce((most, value) => Math.max(most, value), 0);
