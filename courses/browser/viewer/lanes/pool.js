// A lane for each pool thread, and one for the jobs that wait for a thread.
import { duration } from "../format.js";
import { tripName } from "../names.js";
import { when } from "../table.js";
import { drawBars } from "./bars.js";

/** Threads beyond the first few get a lane only if they work. */
const IDLE_LANES = 8;
const WAITING_ROWS = 6;
const ROW_HEIGHT = 1.5;

export const waitOf = (trip, run) => (trip.started ?? run.last).time - trip.queued.time;

/** Waiting jobs overlap, so each takes the first free row. The last row stands for all that find none. */
function waitingRows(run) {
  const rows = [];
  for (const trip of run.trips.filter((each) => waitOf(each, run) > 0)) {
    const bar = { from: trip.queued, to: trip.started ?? run.last, kind: "waiting", trip };
    const row = rows.find((each) => each.at(-1).to.index < bar.from.index);
    if (row) row.push(bar);
    else if (rows.length < WAITING_ROWS) rows.push([bar]);
    else {
      const last = rows.at(-1).at(-1);
      Object.assign(last, { to: bar.to.index > last.to.index ? bar.to : last.to, others: (last.others ?? 0) + 1 });
    }
  }
  return rows;
}

export function pool(run) {
  if (!run.trips.length) return null;
  const name = (trip) => [tripName(trip), run.place(trip.queued)].filter(Boolean).join(", ");
  const started = run.trips.filter((trip) => trip.started).sort((one, other) => one.started.index - other.started.index);
  const byThread = Map.groupBy(started, (trip) => trip.started.pool_thread);
  const idle = Array(Math.min(started[0]?.started.pool_size ?? 0, IDLE_LANES)).keys();
  const lanes = [...new Set([...idle, ...byThread.keys()])].map((thread) => {
    const trips = byThread.get(thread) ?? [];
    const bars = trips.map((trip) => ({ from: trip.started, to: trip.finished ?? run.last, kind: "running", queue: "io", trip }));
    const draw = (scale) => drawBars(bars, scale, ({ trip }) => name(trip));
    return { id: `pool ${thread}`, name: `Pool ${thread + 1}`, height: ROW_HEIGHT + 0.1, draw };
  });

  const rows = waitingRows(run);
  const waitLabel = ({ trip, others }) => (others ? `${others + 1} more jobs wait` : `${name(trip)} waits ${duration(waitOf(trip, run))}`);
  const drawRow = (scale) => (row, at) => drawBars(row, scale, waitLabel, { top: `${(at + 0.5) * ROW_HEIGHT}em`, maxHeight: `${ROW_HEIGHT - 0.2}em` });
  if (rows.length) {
    lanes.push({ id: "pool queue", name: "Pool queue", height: rows.length * ROW_HEIGHT, draw: (scale) => rows.flatMap(drawRow(scale)) });
  }
  return {
    lanes,
    legend: rows.length ? ["running", "waiting"] : ["running"],
    table: {
      caption: "Pool jobs",
      columns: ["Job", "Pool thread", "Queued", "Waited", "Finished", "Collected"],
      items: run.trips,
      start: (trip) => trip.queued,
      cells: (trip) => [
        name(trip),
        trip.started ? String(trip.started.pool_thread + 1) : "–",
        when(trip.queued),
        duration(waitOf(trip, run)),
        when(trip.finished),
        when(trip.delivered),
      ],
    },
  };
}
