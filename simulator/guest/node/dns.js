// node:dns and node:dns/promises. node/dns.py has the table of names.
import {
  invalidArgType, invalidArgValue, validateBoolean, validateFunction, validateOneOf, validateString,
} from '../core/codes.js';
import { blame } from '../core/errors.js';
import { send } from '../core/host.js';
import { here, unsupported } from '../core/stack.js';
import { hold } from '../core/tasks.js';
import { runWithCallback, runWithPromise } from './pool_calls.js';
import { customPromisifyArgs } from './promisify.js';

const FAMILIES = [0, 4, 6];
const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];
/** The function for each kind of record. */
const QUERIES = { A: '4', AAAA: '6', MX: 'Mx', NS: 'Ns', TXT: 'Txt', CNAME: 'Cname', SRV: 'Srv' };
const TTL = 300;
/** Any longer name fails alike. */
const LONGEST_NAME = 1024;
const IPV4 = /^(?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(?:\.(?!$)|$)){4}$/;

let defaultOrder = 'verbatim';

/** 4 or 6 for an IP address, or else 0. */
export function familyOf(text) {
  if (IPV4.test(text)) return 4;
  const halves = text.replace(/%[\w.:-]+$/, '').split('::');
  const groups = halves.flatMap((half) => (half ? half.split(':') : []));
  if (IPV4.test(groups.at(-1))) groups.splice(-1, 1, '0', '0');
  const fits = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return fits && groups.every((group) => /^[\da-f]{1,4}$/i.test(group)) ? 6 : 0;
}

const dnsError = (syscall, hostname, code, errno) =>
  Object.assign(new Error(`${syscall} ${code} ${hostname}`), { errno, code, syscall, hostname });

function toLookupOptions(given) {
  if (typeof given === 'number') validateOneOf(given, 'family', FAMILIES);
  else if (typeof (given ?? {}) !== 'object') throw invalidArgType('options', ['integer', 'object'], given);
  const options = typeof given === 'number' ? { family: given } : (given ?? {});
  const family = { __proto__: null, IPv4: 4, IPv6: 6 }[options.family] ?? options.family ?? 0;
  const all = options.all ?? false;
  const order = options.order ?? { true: 'verbatim', false: 'ipv4first' }[options.verbatim] ?? defaultOrder;
  validateOneOf(family, 'options.family', FAMILIES);
  validateBoolean(all, 'options.all');
  validateOneOf(order, 'options.order', ORDERS);
  return { family, all, order };
}

/** An IP address needs no lookup, and neither does an empty name. */
function lookupPlan(hostname, options) {
  if (hostname) validateString(hostname, 'hostname');
  const { family, all, order } = toLookupOptions(options);
  const literal = hostname ? familyOf(hostname) : 0;
  const result = (found = hostname ? [[literal, hostname]] : []) => {
    const addresses = found.map((pair) => ({ address: pair[1], family: pair[0] }));
    if (order === 'ipv6first') addresses.reverse();
    return all ? addresses : (addresses[0] ?? { address: null, family: family || 4 });
  };
  return {
    api: 'dns.lookup',
    values: [hostname && hostname.slice(0, LONGEST_NAME).toWellFormed(), family],
    needless: !hostname || literal !== 0,
    result,
    error: ({ code, errno }) => dnsError('getaddrinfo', hostname, code, errno),
  };
}

function query(kind, hostname, options, callback) {
  const stack = here();
  const handle = hold((code, records) => {
    if (!code) return callback(null, options?.ttl ? records.map((address) => ({ address, ttl: TTL })) : records);
    const error = dnsError(`query${kind[0]}${kind.slice(1).toLowerCase()}`, hostname, code);
    blame(error, stack);
    return callback(error);
  });
  send('dns.resolve', handle, `dns.resolve${QUERIES[kind]}`, stack, `${hostname.slice(0, LONGEST_NAME)}`, kind);
}

function toKind(kind = 'A') {
  validateString(kind, 'rrtype');
  if (/^(ANY|CAA|NAPTR|PTR|SOA|TLSA)$/.test(kind)) unsupported(`${kind} records`);
  if (!Object.hasOwn(QUERIES, kind)) throw invalidArgValue('rrtype', kind);
  return kind;
}

function queryWithCallback(kind, hostname, ...rest) {
  const callback = rest.pop();
  validateString(hostname, 'name');
  validateFunction(callback, 'callback');
  query(kind, hostname, rest[0], callback);
}

function queryWithPromise(kind, hostname, options) {
  validateString(hostname, 'name');
  return new Promise((resolve, reject) => {
    query(kind, hostname, options, (error, records) => (error ? reject(error) : resolve(records)));
  });
}

const common = {
  ...Object.fromEntries(['NODATA', 'NOTFOUND', 'SERVFAIL', 'REFUSED', 'TIMEOUT'].map((name) => [name, `E${name}`])),
  getDefaultResultOrder: () => defaultOrder,
  setDefaultResultOrder(order) {
    validateOneOf(order, 'dnsOrder', ORDERS);
    defaultOrder = order;
  },
};

const promises = {
  ...common,
  lookup(hostname, options) {
    const plan = lookupPlan(hostname, options); // a bad argument throws, where fs would reject
    return runWithPromise(() => plan);
  },
  resolve: (hostname, kind) => queryWithPromise(toKind(kind), hostname),
};

const dns = {
  ...common,
  ...{ ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8, promises },
  lookup(hostname, options, callback) {
    if (typeof options === 'function') [options, callback] = [undefined, options];
    validateFunction(callback, 'callback');
    const spread = (found) => (Array.isArray(found) ? [found] : [found.address, found.family]);
    runWithCallback(lookupPlan(hostname, options), callback, spread);
  },
  resolve(hostname, kind, callback) {
    if (typeof kind === 'function') [kind, callback] = [undefined, kind];
    queryWithCallback(toKind(kind), hostname, callback);
  },
};
Object.defineProperty(dns.lookup, customPromisifyArgs, { value: ['address', 'family'] });

for (const [kind, suffix] of Object.entries(QUERIES)) {
  dns[`resolve${suffix}`] = (...values) => queryWithCallback(kind, ...values);
  promises[`resolve${suffix}`] = (hostname, options) => queryWithPromise(kind, hostname, options);
}

export default dns;
