// Says what happens at a step that concerns a client, a socket or a stream's buffer, and why.
import { capital, duration, MS, size } from "./format.js";
import { requestName } from "./names.js";

const SOCKET_NEWS = {
  "socket connection": "A connection waits to be accepted",
  "socket data": "Data waits on a socket",
  "socket end": "The other end of a socket has finished sending",
  shutdown: "A socket shuts down its sending side",
};
const WATCHED = "The operating system watches sockets, so no pool thread is involved. The loop hears of this in a poll phase.";
const DEFERRED = "That is done at once, but its callback is put off until the loop’s pending phase.";
const FAILURES = {
  ECONNREFUSED: "Nothing listens on that port any more.",
  ECONNRESET: "The connection closed before the response was complete.",
  EPROTO: "What the server sent is not HTTP.",
};

export const isSocketTask = ({ api }) => api === "shutdown" || api.startsWith("socket ");

export const socketQueued = ({ api }) => [SOCKET_NEWS[api] ?? `The ${api} callback is ready`, api === "shutdown" ? DEFERRED : WATCHED];

function sent(event, run) {
  const what = `A client sends ${requestName(event.exchange)} to port ${event.port}`;
  if (run.delays.length > 1 || !event.state.running) return [what, "It waits in the operating system until a loop’s poll phase picks it up."];
  return [what, "The main thread is busy, so the request waits in the operating system, unread."];
}

function read({ exchange, thread, time }, run) {
  const waited = time - exchange.sent.time;
  const why = waited >= 5 * MS
    ? `It lay unread for ${duration(waited)}: a loop reads sockets only in its poll phase, between callbacks.`
    : "The loop was free to poll, so the request hardly waited.";
  return [`${capital(run.theThread(thread))} reads ${requestName(exchange)}`, why];
}

function answered({ exchange, status, time, size: bytes }) {
  const unread = (exchange.read?.time ?? time) - exchange.sent.time;
  return [
    `The client has its answer to ${requestName(exchange)}: status ${status}, ${size(bytes)}`,
    `That took ${duration(time - exchange.sent.time)}, of which ${duration(unread)} passed before the server read the request.`,
  ];
}

function buffered({ name, side, size: bytes, grew }) {
  const why = {
    writable: grew
      ? "What cannot be written yet waits in memory. Past the high-water mark, write returns false but still takes the data."
      : "The destination has taken some. Once the buffer is empty, a stream whose write returned false emits drain.",
    readable: grew
      ? "Data waits here until it is read. At the high-water mark, the stream stops asking its source for more."
      : "The consumer has read some, which makes room for more.",
  };
  return [`The ${side} buffer of a ${name} ${grew ? "grows" : "shrinks"} to ${size(bytes)}`, why[side]];
}

export const NETWORK_TELLERS = {
  RequestSent: sent,
  RequestRead: read,
  ResponseReceived: answered,
  RequestFailed: ({ exchange, error }) => [`${requestName(exchange)} fails with ${error}`, FAILURES[error] ?? ""],
  Buffered: buffered,
};
