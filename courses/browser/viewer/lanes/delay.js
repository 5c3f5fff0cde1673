// Loop delay, for each process: how late a timer would run if it fell due at each moment.
import { capital, clock, duration, MS } from "../format.js";
import { BLOCKING } from "../run.js";
import { CHART_HEIGHT, drawChart, highest } from "./chart.js";

const worst = (run) => highest(run.delays.flatMap(({ samples }) => samples.map(([, delay]) => delay)));

/** The samples at which the delay tops out, leaving out ripples. */
function peaks({ thread, samples }) {
  const least = Math.min(MS, highest(samples.map(([, delay]) => delay)));
  const delayAt = (at) => samples[at]?.[1] ?? 0;
  return samples
    .filter(([, delay], at) => delay >= least && delay > delayAt(at - 1) && delay >= delayAt(at + 1))
    .map(([time, delay]) => ({ thread, time, delay }));
}

export function delay(run, peers) {
  const ceiling = Math.max(BLOCKING, ...peers.map(worst));
  if (!run.delays.length || (ceiling === BLOCKING && !run.exchanges.length)) return null;
  return {
    lanes: run.delays.map(({ thread, samples }) => ({
      id: `delay ${thread}`,
      name: thread ? `Delay, ${run.threadName(thread)}` : "Loop delay",
      height: CHART_HEIGHT,
      draw: (scale) => {
        const points = samples.map(([time, value]) => ({ x: scale.xAt(time), value }));
        return drawChart([...points, { x: scale.x(run.last), value: 0 }], scale, ceiling, duration);
      },
    })),
    legend: [],
    table: {
      caption: "Peaks of loop delay",
      columns: ["Loop", "A timer due at about", "Would be late by"],
      items: run.delays.flatMap(peaks),
      start: ({ time }) => run.stepAt(time),
      cells: (peak) => [capital(run.threadName(peak.thread)), clock(peak.time), duration(peak.delay)],
    },
  };
}
