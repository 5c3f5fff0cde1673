// toWeb and fromWeb, by the class of Node stream.
import { AbortError, invalidArgType, nodeError } from '../core/codes.js';
import { Duplex, finished, Readable, Writable } from './stream.js';
import { queueTick } from './ticks.js';
import { ReadableStream, WritableStream } from './web_streams.js';

/** To a web stream, a Node stream that closes early was aborted. */
const asSeenFromWeb = (error) =>
  error?.code === 'ERR_STREAM_PREMATURE_CLOSE' ? new AbortError(undefined, { cause: error }) : error;

const byteSize = (chunk) => chunk.byteLength ?? chunk.length;

function readableToWeb(source, { strategy } = {}) {
  if (!source?._readableState) throw invalidArgType('streamReadable', 'stream.Readable', source);
  const { readableObjectMode: objects, readableHighWaterMark: highWaterMark } = source;
  let cancelled = false;
  const start = (controller) => {
    if (!source.readable) return controller.close();
    source.pause();
    finished(source, { writable: false }, (error) => {
      if (error) controller.error(asSeenFromWeb(error));
      else if (!cancelled) controller.close();
    });
    source.on('data', (chunk) => {
      if (cancelled) return;
      controller.enqueue(!objects && chunk instanceof Uint8Array ? new Uint8Array(chunk) : chunk);
      if (controller.desiredSize <= 0) source.pause();
    });
  };
  const cancel = (reason) => {
    cancelled = true;
    source.destroy(reason ?? new AbortError());
  };
  const fallback = { highWaterMark, size: objects ? undefined : byteSize };
  return new ReadableStream({ start, pull: () => void source.resume(), cancel }, strategy ?? fallback);
}

function writableToWeb(sink) {
  if (typeof sink?.write !== 'function') throw invalidArgType('streamWritable', 'stream.Writable', sink);
  let waiting;
  const wait = () => (waiting = Promise.withResolvers()).promise;
  const start = (controller) => {
    sink.on('drain', () => waiting?.resolve());
    finished(sink, { readable: false }, (error) => {
      if (error) waiting?.reject(asSeenFromWeb(error));
      else waiting?.resolve();
      controller.error(asSeenFromWeb(error) ?? new AbortError());
    });
  };
  const methods = {
    start,
    write: (chunk) => (sink.write(chunk) ? undefined : wait()),
    close: () => (sink.writableEnded ? undefined : (sink.end(), wait())),
    abort: (reason) => void sink.destroy(reason ?? new AbortError()),
  };
  const size = sink.writableObjectMode ? undefined : byteSize;
  return new WritableStream(methods, { highWaterMark: sink.writableHighWaterMark, size });
}

/** Call a stream's callback when a promise settles. What it throws is uncaught, not a rejection. */
function whenSettled(promise, callback) {
  const call = (error) => {
    try {
      callback(error);
    } catch (thrown) {
      queueTick('stream', () => {
        throw thrown;
      });
    }
  };
  promise.then(() => call(), call);
}

/** What a Node stream needs to read from a web stream: its `methods`, and how to `watch` and `stop` the other. */
function readingFrom(source, name) {
  if (!(source instanceof ReadableStream)) throw invalidArgType(name, 'ReadableStream', source);
  const reader = source.getReader();
  let open = true;
  function read() {
    reader.read().then(({ done, value }) => this.push(done ? null : value), (error) => this.destroy(error));
  }
  const watch = (stream) =>
    whenSettled(reader.closed, (error) => {
      open = false;
      if (error) stream.destroy(error);
    });
  return { methods: { read }, watch, stop: (error) => open && reader.cancel(error) };
}

function writingTo(sink, name) {
  if (!(sink instanceof WritableStream)) throw invalidArgType(name, 'WritableStream', sink);
  const writer = sink.getWriter();
  let open = true;
  const methods = {
    write: (chunk, encoding, done) => writer.ready.then(() => whenSettled(writer.write(chunk), done), done),
    final: (done) => void (open && whenSettled(writer.close(), done)),
  };
  const watch = (stream) =>
    whenSettled(writer.closed, (error) => {
      open = false;
      if (error) stream.destroy(error);
      else if (!stream.writableEnded) stream.destroy(nodeError(Error, 'ERR_STREAM_PREMATURE_CLOSE', 'Premature close'));
    });
  return { methods, watch, stop: (error) => open && (error ? writer.abort(error) : writer.close()) };
}

function wrap(Class, options, ...sides) {
  const destroy = (error, done) => {
    const stopping = sides.map((side) => side.stop(error)).filter(Boolean);
    if (stopping.length) whenSettled(stopping[1] ? Promise.all(stopping) : stopping[0], () => done(error));
    else done(error);
  };
  const stream = new Class(Object.assign({ ...options, destroy }, ...sides.map((side) => side.methods)));
  for (const side of sides) side.watch(stream);
  return stream;
}

export const toWeb = {
  Readable: readableToWeb,
  Writable: writableToWeb,
  Duplex: (duplex) => ({ writable: writableToWeb(duplex), readable: readableToWeb(duplex) }),
};

export const fromWeb = {
  Readable: (source, options) => wrap(Readable, options, readingFrom(source, 'readableStream')),
  Writable: (sink, options) => wrap(Writable, options, writingTo(sink, 'writableStream')),
  Duplex(pair, options) {
    const sides = [readingFrom(pair?.readable, 'pair.readable'), writingTo(pair.writable, 'pair.writable')];
    return wrap(Duplex, { allowHalfOpen: false, ...options }, ...sides);
  },
};
