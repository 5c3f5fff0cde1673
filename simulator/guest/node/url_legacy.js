// url.parse and its relatives, from npm's unenv. Express routes with them.
import { format, resolve, Url } from 'unenv/node/url';
import { validateString } from '../core/codes.js';

const FIELDS = 'protocol slashes auth host port hostname hash search query pathname path href'.split(' ');

function parse(text, parsesQuery, slashesDenoteHost) {
  if (text instanceof Url) return text;
  validateString(text, 'url');
  const parsed = new Url().parse(text, parsesQuery, slashesDenoteHost);
  // Programs print these, so they go in Node's order.
  return Object.assign(Object.create(Url.prototype), Object.fromEntries(FIELDS.map((name) => [name, parsed[name]])));
}

export default {
  Url,
  parse,
  format: (url, options) => format(typeof url === 'string' ? parse(url) : url, options),
  resolve: (from, to) => resolve(parse(from, false, true), parse(to, false, true)),
};
