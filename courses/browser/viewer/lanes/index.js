// The timeline's sections, top to bottom. Each is a function from a run, and the runs that it is read against
// (itself among them), to nothing, or to:
//
//   lanes    [{ id, name, height in ems, draw(scale) }], where `draw` gives the nodes for the lane's box
//   overlay  (scale, the middle of each lane by id) => a node that lies over all lanes
//   legend   the kinds of mark that it uses, each of which is also a CSS class
//   table    { caption, columns, items, start(item), cells(item) }: the same facts, for reading
import { buffers } from "./buffers.js";
import { delay } from "./delay.js";
import { messages } from "./messages.js";
import { pool } from "./pool.js";
import { requests } from "./requests.js";
import { threads } from "./threads.js";

export const SECTIONS = [requests, threads, pool, messages, delay, buffers];
