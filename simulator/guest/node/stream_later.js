// Objects such as process.stdout and hashes are streams, but most programs never use them as one.
// They become streams when node:stream is loaded, which any of these members brings about.
import loadStream from 'lazy:./stream.js';
import { defineLazily } from '../core/lazy.js';
import { EventEmitter } from './event_emitter.js';

const { deleteProperty, setPrototypeOf } = Reflect;

const membersIn = (names) => `destroy destroyed closed errored ${names}`.split(/\s+/);
const Writable = membersIn(`write end cork uncork setDefaultEncoding writable writableCorked writableEnded
  writableFinished writableHighWaterMark writableLength writableNeedDrain _writableState`);
const Readable = membersIn(`on once addListener read pipe unpipe pause resume isPaused push unshift setEncoding readable
  readableEnded readableFlowing readableLength compose iterator map forEach toArray _readableState`);
Readable.push(Symbol.asyncIterator);
const MEMBERS = { Readable, Writable, Transform: [...Readable, ...Writable] };

const waiting = [];

const lazily = (prototype, name, prepare) => defineLazily(prototype, name, (object) => (prepare(object), object[name]));

/** `kind` is 'Readable', 'Writable' or 'Transform'. */
export function streamLater({ prototype }, kind) {
  const members = MEMBERS[kind].filter((name) => !Object.hasOwn(prototype, name));
  setPrototypeOf(prototype, EventEmitter.prototype);
  for (const name of members) lazily(prototype, name, loadStream);
  waiting.push({ prototype, members, kind });
}

/** node:stream has been loaded. Each object gets its state when that is first needed. */
export function becomeStreams(Stream) {
  for (const { prototype, members, kind } of waiting) {
    for (const name of members) deleteProperty(prototype, name);
    setPrototypeOf(prototype, Stream[kind].prototype);
    for (const name of members.filter((member) => member[0] === '_')) {
      lazily(prototype, name, (object) => Stream[kind].call(object));
    }
  }
}
