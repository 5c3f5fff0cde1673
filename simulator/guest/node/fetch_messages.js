// fetch's Request and Response, and their bodies.
import { unsupported } from '../core/stack.js';
import { AbortController } from './abort.js';
import { Buffer } from './buffer.js';
import { bytesOf } from './encodings.js';
import { freeze, Headers } from './fetch_headers.js';
import { inspect, inspectAs } from './inspect.js';
import { isBinary } from './pool_calls.js';
import { TextDecoder } from './text_coders.js';
import { URL, URLSearchParams } from './url.js';
import { ReadableStream } from './web_streams.js';

export const WITHOUT_BODY = [101, 204, 205, 304];
const USUAL_METHOD = /^(DELETE|GET|HEAD|OPTIONS|POST|PUT)$/i;

/** A body's bytes or stream, and its type if that is known. */
function extract(given) {
  if (given instanceof ReadableStream) return [given];
  if (given[Symbol.asyncIterator]) return [ReadableStream.from(given)];
  if (isBinary(given)) return [bytesOf(given).slice()];
  const type = given instanceof URLSearchParams ? 'application/x-www-form-urlencoded' : 'text/plain';
  return [new Uint8Array(Buffer.from(`${given}`)), `${type};charset=UTF-8`];
}

function streamOf(bytes) {
  return new ReadableStream({
    start(controller) {
      if (bytes.length) controller.enqueue(bytes);
      controller.close();
    },
  });
}

/** Uses up a message's body, and gives it as null, bytes or a stream. */
export let takeBody;

class Message {
  /** Bytes become a stream only if the program asks for one. */
  #body = null;
  #used = false;
  #headers;

  constructor(body, headers) {
    this.#headers = new Headers(headers);
    const [content, type] = body === null || body === undefined ? [null] : extract(body);
    if (type && !this.#headers.has('content-type')) this.#headers.set('content-type', type);
    this.#body = content;
  }

  static {
    takeBody = (message) => {
      if (message.bodyUsed || message.#body?.locked)
        throw new TypeError('Body is unusable: Body has already been read');
      message.#used = message.#body !== null;
      return message.#body;
    };
  }

  get headers() {
    return this.#headers;
  }

  get body() {
    if (this.#body instanceof Uint8Array) this.#body = streamOf(this.#body);
    return this.#body;
  }

  get bodyUsed() {
    return this.#used || Boolean(this.#body?._disturbed);
  }

  /** The body for a clone. */
  _split() {
    if (this.bodyUsed) throw new TypeError(`${this.constructor.name}.clone: Body has already been consumed.`);
    const [mine, theirs] = this.#body instanceof ReadableStream ? this.#body.tee() : [this.#body, this.#body];
    this.#body = mine;
    return theirs;
  }

  async bytes() {
    const body = takeBody(this);
    if (!(body instanceof ReadableStream)) return new Uint8Array(body ?? 0);
    const [chunks, reader] = [[], body.getReader()];
    for (let next; !(next = await reader.read()).done;) chunks.push(Buffer.from(next.value));
    return new Uint8Array(Buffer.concat(chunks));
  }

  async arrayBuffer() {
    return (await this.bytes()).buffer;
  }

  async text() {
    return new TextDecoder().decode(await this.bytes());
  }

  async json() {
    return JSON.parse(await this.text());
  }

  blob() {
    unsupported('Blob');
  }

  formData() {
    unsupported('FormData');
  }
}

function toUrl(input) {
  try {
    return new URL(input).href;
  } catch (cause) {
    throw new TypeError(`Failed to parse URL from ${input}`, { cause });
  }
}

function expose(Class, names, stateOf) {
  for (const name of names) {
    const get = function () {
      return stateOf(this)[name];
    };
    Object.defineProperty(Class.prototype, name, { get, enumerable: true, configurable: true });
  }
}

const show = (message, names, depth, options) =>
  inspectAs(message, Object.fromEntries(names.split(' ').map((name) => [name, message[name]])), depth, options);

export class Request extends Message {
  #state;

  constructor(input, init = {}) {
    const old = input instanceof Request ? input : { url: toUrl(input) };
    const given = `${init?.method ?? old.method ?? 'GET'}`;
    const method = USUAL_METHOD.test(given) ? given.toUpperCase() : given;
    const body = init?.body ?? (old === input ? takeBody(old) : null);
    if (body !== null && /^(GET|HEAD)$/.test(method))
      throw new TypeError('Request with GET/HEAD method cannot have body.');
    if (init?.body?.[Symbol.asyncIterator] && !init.duplex) {
      throw new TypeError('RequestInit: duplex option is required when sending a body.');
    }
    super(body, init?.headers ?? old.headers);
    const signal = init?.signal ?? old.signal ?? new AbortController().signal;
    this.#state = { url: old.url, method, signal, redirect: init?.redirect ?? old.redirect ?? 'follow' };
  }

  static {
    expose(this, ['url', 'method', 'signal', 'redirect'], (request) => request.#state);
  }

  clone() {
    return new Request(this, { body: this._split(), duplex: 'half' });
  }

  [inspect.custom](depth, options) {
    return show(this, 'method url headers redirect signal', depth, options);
  }
}

/** A response that no program could construct: `state` has its status, type and so on. */
export let makeResponse;

export class Response extends Message {
  #state;

  constructor(body = null, { status = 200, statusText = '', headers } = {}) {
    if (!(status >= 200 && status <= 599)) {
      throw new RangeError('init["status"] must be in the range of 200 to 599, inclusive.');
    }
    if (body !== null && WITHOUT_BODY.includes(status)) {
      throw new TypeError(`Response constructor: Invalid response status code ${status}`);
    }
    super(body, headers);
    this.#state = { status, statusText, type: 'default', url: '', redirected: false };
  }

  static {
    expose(this, ['status', 'statusText', 'type', 'url', 'redirected'], (response) => response.#state);
    makeResponse = (body, headers, state) => {
      const response = new Response(body, { headers });
      Object.assign(response.#state, state);
      if (state.type !== 'default') freeze(response.headers);
      return response;
    };
  }

  static json(value, init = {}) {
    const headers = new Headers(init.headers);
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return new Response(JSON.stringify(value), { ...init, headers });
  }

  static redirect(url, status = 302) {
    return makeResponse(null, { location: toUrl(url) }, { status });
  }

  static error() {
    return makeResponse(null, {}, { status: 0, type: 'error' });
  }

  get ok() {
    return this.status >= 200 && this.status < 300;
  }

  clone() {
    return makeResponse(this._split(), this.headers, this.#state);
  }

  [inspect.custom](depth, options) {
    return show(this, 'status statusText headers body bodyUsed ok redirected type url', depth, options);
  }
}
