// stream/consumers: all that a stream or an async iterable gives, as one value.
import { hops } from '../core/promises.js';
import { Buffer } from './buffer.js';
import { TextDecoder } from './text_coders.js';

async function collect(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(ArrayBuffer.isView(chunk) ? chunk : Buffer.from(`${chunk}`));
  return new Uint8Array(Buffer.concat(chunks));
}

/** Node goes by way of a Blob. */
const arrayBuffer = async (stream) => (await hops(4, collect(stream))).buffer;
const buffer = async (stream) => Buffer.from(await arrayBuffer(stream));
const bytes = async (stream) => new Uint8Array(await arrayBuffer(stream));

async function text(stream) {
  const decoder = new TextDecoder();
  let all = '';
  for await (const chunk of stream) all += typeof chunk === 'string' ? chunk : decoder.decode(chunk, { stream: true });
  return all + decoder.decode();
}

const json = async (stream) => JSON.parse(await text(stream));

export default { arrayBuffer, buffer, bytes, text, json };
