// fetch, on top of node:http, with connections of its own.
import { send } from '../core/host.js';
import { unsupported } from '../core/stack.js';
import { addAbortListener } from './abort.js';
import { builtin } from './builtins.js';
import { asWritten, Headers } from './fetch_headers.js';
import { makeResponse, Request, Response, takeBody, WITHOUT_BODY } from './fetch_messages.js';
import http, { headerPairs, https } from './http.js';
import { pipeline, Readable } from './stream.js';
import { URL } from './url.js';
import { ReadableStream } from './web_streams.js';

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 20;
const READ_AHEAD = { highWaterMark: 64 * 1024, size: (chunk) => chunk.length };
const DECODERS = { __proto__: null, gzip: 'createGunzip', deflate: 'createInflate', br: 'createBrotliDecompress' };
const USUAL_HEADERS = {
  accept: '*/*',
  'accept-language': '*',
  'sec-fetch-mode': 'cors',
  'user-agent': 'node',
  'accept-encoding': 'gzip, deflate',
};

const clientOf = ({ request, Agent }) => ({ request, agent: new Agent({ keepAlive: true, timeout: 4000 }) });
const clients = { __proto__: null, 'http:': clientOf(http), 'https:': clientOf(https) };

function failure(message, error) {
  const hungUp = error.code === 'ECONNRESET' && !error.syscall;
  const closed = () => Object.assign(new Error('other side closed'), { name: 'SocketError', code: 'UND_ERR_SOCKET' });
  return new TypeError(message, { cause: hungUp ? closed() : error });
}

function headersFor({ url, method, headers, body }) {
  const all = new Headers([
    ['host', url.host],
    ['connection', headers.get('connection') ?? 'keep-alive'],
  ]);
  for (const [name, value] of asWritten(headers)) if (!/^(host|connection)$/i.test(name)) all.append(name, value);
  for (const [name, value] of Object.entries(USUAL_HEADERS)) if (!all.has(name)) all.set(name, value);
  if (body instanceof ReadableStream) all.set('transfer-encoding', 'chunked');
  else if (body || /^(POST|PUT|PATCH)$/.test(method)) all.set('content-length', body?.length ?? 0);
  return Object.fromEntries(asWritten(all).map(([name]) => [name, all.get(name)]));
}

/** One request. The promise gives its IncomingMessage. */
function exchange(step, signal) {
  const { url, method, body } = step;
  return new Promise((resolve, reject) => {
    if (url.protocol === 'data:' || url.protocol === 'blob:') unsupported(`fetch from a ${url.protocol} URL`);
    if (!clients[url.protocol]) throw failure('fetch failed', new Error('unknown scheme'));
    send('http.step', 'fetch');
    const { request, agent } = clients[url.protocol];
    const outgoing = request(url, { method, agent, headers: headersFor(step) }, resolve);
    const watch = addAbortListener(signal, () => {
      reject(signal.reason);
      outgoing.destroy();
    });
    outgoing.on('error', (error) => reject(failure('fetch failed', error))).on('close', watch[Symbol.dispose]);
    if (body instanceof ReadableStream) pipeline(Readable.from(body), outgoing, () => {});
    else outgoing.end(body);
  });
}

/** A small body is read to its end even if the program never asks for it, which frees the connection. */
function bodyOf(incoming, signal) {
  const decoder = DECODERS[incoming.headers['content-encoding']];
  const source = decoder ? pipeline(incoming, builtin('zlib')[decoder](), () => {}) : incoming;
  let open = true;
  const start = (controller) => {
    const watch = addAbortListener(signal, () => {
      open = false;
      controller.error(signal.reason);
    });
    source.on('data', (chunk) => {
      if (open) controller.enqueue(new Uint8Array(chunk));
      if (open && controller.desiredSize <= 0) source.pause();
    });
    source.on('end', () => open && controller.close()).on('close', watch[Symbol.dispose]);
    source.on('error', (error) => controller.error(failure('terminated', error)));
  };
  const cancel = () => {
    open = false;
    source.destroy();
  };
  return new ReadableStream({ start, pull: () => void source.resume(), cancel }, READ_AHEAD);
}

function redirected({ url, method, headers, body }, { statusCode, headers: { location } }) {
  const next = { url: new URL(location, url), method, headers: new Headers(headers), body };
  if (statusCode === 303 ? method === 'HEAD' : statusCode > 302 || method !== 'POST') return next;
  next.headers.delete('content-type');
  return { ...next, method: 'GET', body: null };
}

export async function fetch(input, init) {
  const request = new Request(input, init);
  const { signal, redirect, method, headers } = request;
  let step = { url: new URL(request.url), method, headers, body: takeBody(request) };
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    signal.throwIfAborted();
    const incoming = await exchange(step, signal);
    const { statusCode: status, statusMessage: statusText } = incoming;
    if (redirect === 'manual' || !REDIRECTS.includes(status) || !incoming.headers.location) {
      const isEmpty = step.method === 'HEAD' || WITHOUT_BODY.includes(status);
      const state = { status, statusText, type: 'basic', url: step.url.href.split('#')[0], redirected: hops > 0 };
      if (isEmpty) incoming.resume();
      const received = headerPairs(incoming.rawHeaders).map(([name, value]) => [name.toLowerCase(), value]);
      return makeResponse(isEmpty ? null : bodyOf(incoming, signal), received, state);
    }
    incoming.resume();
    if (redirect === 'error') throw failure('fetch failed', new Error('unexpected redirect'));
    step = redirected(step, incoming);
  }
  throw failure('fetch failed', new Error('redirect count exceeded'));
}

export { Headers, Request, Response };
