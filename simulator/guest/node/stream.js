// node:stream, from npm's readable-stream. Import it only from a lazy bundle.
import Stream from 'readable-stream/lib/stream.js';

Stream.setDefaultHighWaterMark(false, 64 * 1024);

export const { addAbortSignal, Duplex, finished, PassThrough, pipeline, Readable, Transform, Writable } = Stream;
export { Stream };
export default Stream;
