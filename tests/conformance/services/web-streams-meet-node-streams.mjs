// Web streams transform, compress, and convert to and from Node's.
import { Readable, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';

const upper = new TransformStream({ transform: (chunk, controller) => controller.enqueue(chunk.toUpperCase()) });
const there = ReadableStream.from(['hé', 'llo']).pipeThrough(upper).pipeThrough(new TextEncoderStream());
const back = there.pipeThrough(new CompressionStream('gzip')).pipeThrough(new DecompressionStream('gzip'));
console.log(await text(back.pipeThrough(new TextDecoderStream())), there.locked);

for await (const chunk of Readable.toWeb(Readable.from(['hi'], { objectMode: false }))) console.log(chunk);

const sink = new WritableStream({ write: (chunk) => console.log(chunk), close: () => console.log('closed') });
await pipeline(Readable.fromWeb(ReadableStream.from(['x', 'y'])), Writable.fromWeb(sink));

const broken = new ReadableStream({ pull: (controller) => controller.error(new Error('no more')) });
await text(Readable.fromWeb(broken)).catch((error) => console.log(error.message));
