// A lane for each pool thread, and one for the jobs that wait for a thread.
import { duration } from "../format.js";
import { tripName } from "../names.js";
import { when } from "../table.js";
import { drawBars, packRows, ROW_HEIGHT, rowStyle } from "./bars.js";

/** Threads beyond the first few get a lane only if they work. */
const IDLE_LANES = 8;

const poolThread = (process, thread) => `${thread + 1}${process ? `, process ${process}` : ""}`;

export const waitOf = (trip, run) => (trip.started ?? run.last).time - trip.queued.time;

/** Each process has a pool of its own. */
function threadLanes(process, started, run, name) {
  const byThread = Map.groupBy(started, (trip) => trip.started.pool_thread);
  const idle = Array(process ? 0 : Math.min(started[0].started.pool_size, IDLE_LANES)).keys();
  return [...new Set([...idle, ...byThread.keys()])].map((thread) => {
    const trips = byThread.get(thread) ?? [];
    const bars = trips.map((trip) => ({ from: trip.started, to: trip.finished ?? run.last, kind: "running", queue: "io", trip }));
    const draw = (scale) => drawBars(bars, scale, ({ trip }) => name(trip));
    return { id: `pool ${process} ${thread}`, name: `Pool ${poolThread(process, thread)}`, height: ROW_HEIGHT + 0.1, draw };
  });
}

export function pool(run) {
  if (!run.trips.length) return null;
  const name = (trip) => [tripName(trip), run.place(trip.queued)].filter(Boolean).join(", ");
  const started = run.trips.filter((trip) => trip.started).sort((one, other) => one.started.index - other.started.index);
  const processOf = (trip) => run.threads.get(trip.queued.thread).process;
  const lanes = [...Map.groupBy(started, processOf)].flatMap(([process, trips]) => threadLanes(process, trips, run, name));

  const waiting = run.trips.filter((trip) => waitOf(trip, run) > 0);
  const rows = packRows(waiting.map((trip) => ({ from: trip.queued, to: trip.started ?? run.last, kind: "waiting", trip })));
  const waitLabel = ({ trip, others }) => (others ? `${others + 1} more jobs wait` : `${name(trip)} waits ${duration(waitOf(trip, run))}`);
  const drawRow = (scale) => (row, at) => drawBars(row, scale, waitLabel, rowStyle(at));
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
        trip.started ? poolThread(processOf(trip), trip.started.pool_thread) : "–",
        when(trip.queued),
        duration(waitOf(trip, run)),
        when(trip.finished),
        when(trip.delivered),
      ],
    },
  };
}
