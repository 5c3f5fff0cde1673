// The bytes that wait in all streams together.
import { size } from "../format.js";
import { when } from "../table.js";
import { CHART_HEIGHT, drawChart, highest } from "./chart.js";

/** Less than this is a socket's passing headers, and no sign of backpressure. */
const NOTICEABLE = 16_000;

export const peakBuffered = (run) => highest(run.buffers.map(({ total }) => total));

export function buffers(run, peers) {
  const ceiling = highest(peers.map(peakBuffered));
  if (!run.buffers.length || ceiling < NOTICEABLE) return null;
  const draw = (scale) => drawChart(run.buffers.map((event) => ({ x: scale.x(event), value: event.total })), scale, ceiling, size);
  return {
    lanes: [{ id: "buffers", name: "Buffered", height: CHART_HEIGHT, draw }],
    legend: [],
    table: {
      caption: "Bytes buffered",
      columns: ["Stream", "Side", "At", "Holds", "All streams hold"],
      items: run.buffers,
      start: (event) => event,
      cells: (event) => [event.name, event.side, when(event), size(event.size), size(event.total)],
    },
  };
}
