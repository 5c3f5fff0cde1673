// Messages as arrows from one thread's lane to another's, marked copied, moved or shared.
import { svg } from "../dom.js";
import { size } from "../format.js";
import { way, WAYS } from "../names.js";
import { when } from "../table.js";

const CLOSEST_PIXELS = 8;
// In ems: from a lane's middle to the edge of its bars, and the room that a label takes.
const EDGE = 0.8;
const LETTER_WIDTH = 0.5;

function arrow(kind, [x1, y1], [x2, y2], em) {
  // It leaves and arrives upright, however long the message waited in between.
  const down = y2 > y1 ? 1 : -1;
  const [head, bend] = [y2 - down * 0.45 * em, y1 === y2 ? y1 + 1.2 * em : y2 - down * 1.1 * em];
  return svg(
    "g",
    { class: kind },
    svg("path", { d: `M${x1} ${y1}C${x1} ${bend} ${x2} ${bend} ${x2} ${head}` }),
    svg("polygon", { points: "0,0 -8,-4 -8,4", transform: `translate(${x2} ${y2}) rotate(${down * 90}) scale(${em / 15})` }),
  );
}

function overlay(routes, scale, middles) {
  const { em, width } = scale;
  const [arrows, labels, drawn, taken] = [[], [], new Set(), []];
  // The largest first, since labels are given out until there is no room.
  for (const { sent, received = sent } of routes.toSorted((one, other) => other.sent[way(other.sent)] - one.sent[way(one.sent)])) {
    const kind = way(sent);
    const [x1, x2] = [scale.x(sent), scale.x(received)];
    const key = [kind, sent.thread, received.thread, Math.round(x1 / CLOSEST_PIXELS)].join();
    if (drawn.has(key)) continue;
    drawn.add(key);
    const [from, to] = [sent, received].map(({ thread }) => middles.get(`thread ${thread}`));
    const down = to >= from ? 1 : -1;
    const y1 = from + down * EDGE * em;
    arrows.push(arrow(kind, [x1, y1], [x2, from === to ? y1 : to - down * EDGE * em], em));

    const text = `${kind} ${size(sent[kind])}`;
    const room = text.length * LETTER_WIDTH * em;
    const y = y1 + down * 0.5 * em;
    // Behind the arrow's tail if there is room, since the arrow leans forward.
    const isFree = (left) => left >= 0 && left + room <= width && !taken.some((box) => box.y === y && left < box.right && box.left < left + room);
    const left = [x1 - room - 0.3 * em, x1 + 0.6 * em].find(isFree);
    if (left === undefined) continue;
    taken.push({ y, left, right: left + room });
    labels.push(svg("text", left < x1 ? { x: left + room, y, class: kind, "text-anchor": "end" } : { x: left, y, class: kind }, text));
  }
  return svg("svg", { class: "arrows" }, arrows, labels);
}

export function messages(run) {
  if (!run.letters.length) return null;
  const routes = run.letters.flatMap(({ sent, received }) => (received.length ? received.map((each) => ({ sent, received: each })) : [{ sent }]));
  return {
    overlay: (scale, middles) => overlay(routes, scale, middles),
    legend: WAYS.filter((kind) => routes.some(({ sent }) => way(sent) === kind)),
    table: {
      caption: "Messages",
      columns: ["Call", "From", "To", "Sent", "Received", "Copied", "Moved", "Shared"],
      items: routes,
      start: ({ sent }) => sent,
      cells: ({ sent, received }) => [
        [sent.api, run.place(sent)].filter(Boolean).join(", "),
        run.threadName(sent.thread),
        received ? run.threadName(received.thread) : "–",
        when(sent),
        when(received),
        ...WAYS.map((kind) => (sent[kind] ? size(sent[kind]) : "–")),
      ],
    },
  };
}
