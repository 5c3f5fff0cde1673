// The toLocaleString family and localeCompare, for en-US in UTC. The engine has no Intl, so other locales stop the run.
import { unsupported } from './stack.js';

const { abs, max } = Math;

function settings(method, locales, options = {}, known) {
  const locale = [locales].flat()[0] ?? 'en';
  if (!/^(en|en-US|default)$/i.test(locale)) unsupported(`${method} for the locale ${locale}`);
  const unknown = Object.keys(options).find((key) => options[key] !== undefined && !known[key]?.test(options[key]));
  if (unknown) unsupported(`${method} with ${unknown}: ${options[unknown]}`);
  return options;
}

// Numbers

const NUMBER_OPTIONS = {
  style: /^(decimal|percent|currency)$/,
  currency: /^(USD|EUR|GBP)$/,
  useGrouping: /^(true|false)$/,
  minimumIntegerDigits: /^\d+$/,
  minimumFractionDigits: /^\d+$/,
  maximumFractionDigits: /^\d+$/,
};
const SYMBOLS = { USD: '$', EUR: '€', GBP: '£' };

/** The digits of `value` times 10 ** `shift`. Like ICU, this rounds the shortest decimal form, halves upwards. */
function scaled(value, shift) {
  const [, whole, fraction = '', exponent = 0] = /^(\d+)(?:\.(\d+))?(?:e(.+))?$/.exec(value);
  const [digits, power] = [BigInt(whole + fraction), shift + +exponent - fraction.length];
  const unit = 10n ** BigInt(abs(power));
  return `${power >= 0 ? digits * unit : (digits + unit / 2n) / unit}`;
}

function formatNumber(value, locales, given) {
  const { style, currency, useGrouping = true, ...digits } = settings('toLocaleString', locales, given, NUMBER_OPTIONS);
  const usual = style === 'currency' ? 2 : 0;
  const least = digits.minimumFractionDigits ?? Math.min(usual, digits.maximumFractionDigits ?? usual);
  const most = digits.maximumFractionDigits ?? max(least, style === 'currency' || style === 'percent' ? usual : 3);
  const size = `${value}`.replace('-', '');
  let text = size === 'Infinity' ? '∞' : size;
  if (/^\d/.test(size)) {
    const all = scaled(size, most + (style === 'percent' ? 2 : 0)).padStart(
      most + (digits.minimumIntegerDigits ?? 1),
      '0',
    );
    const [whole, fraction] = [
      all.slice(0, all.length - most),
      all
        .slice(all.length - most)
        .replace(/0+$/, '')
        .padEnd(least, '0'),
    ];
    text = (useGrouping ? whole.replace(/\B(?=(\d{3})+$)/g, ',') : whole) + (fraction && `.${fraction}`);
  }
  const sign = value < 0 || Object.is(value, -0) ? '-' : '';
  return `${sign}${style === 'currency' ? SYMBOLS[currency] : ''}${text}${style === 'percent' ? '%' : ''}`;
}

// Dates

const [NUMERIC, NAMED] = [/^(numeric|2-digit)$/, /^(long|short)$/];
const DATE_OPTIONS = {
  weekday: NAMED,
  year: NUMERIC,
  month: /^(numeric|2-digit|long|short)$/,
  day: NUMERIC,
  hour: NUMERIC,
  minute: NUMERIC,
  second: NUMERIC,
  fractionalSecondDigits: /^[123]$/,
  hour12: /^(true|false)$/,
  timeZone: /^UTC$/,
};
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const DATE = { year: 'numeric', month: 'numeric', day: 'numeric' };
const TIME = { hour: 'numeric', minute: 'numeric', second: 'numeric' };

const number = (value, form) => form && (form === '2-digit' ? `${value % 100}`.padStart(2, '0') : `${value}`);
const name = (word, form) => form && (form === 'short' ? word.slice(0, 3) : word);
const joined = (separator, ...parts) => parts.filter(Boolean).join(separator);

function datePart(date, { weekday, year, month, day }) {
  const [y, d] = [number(date.getFullYear(), year), number(date.getDate(), day)];
  const text = NAMED.test(month)
    ? joined(d ? ', ' : ' ', joined(' ', name(MONTHS[date.getMonth()], month), d), y)
    : joined('/', number(date.getMonth() + 1, month), d, y);
  return joined(', ', name(WEEKDAYS[date.getDay()], weekday), text);
}

function timePart(date, { hour, minute, second, fractionalSecondDigits, hour12 = true }) {
  const hours = hour12 ? number(date.getHours() % 12 || 12, hour) : number(date.getHours(), hour && '2-digit');
  const padded = (value, form) =>
    number(value, form && ([hour, minute, second].filter(Boolean).length > 1 ? '2-digit' : 'numeric'));
  const clock = joined(':', hours, padded(date.getMinutes(), minute), padded(date.getSeconds(), second));
  const fraction = `${date.getMilliseconds()}`.padStart(3, '0').slice(0, fractionalSecondDigits ?? 0);
  return joined(' ', joined('.', clock, fraction), hour && hour12 && (date.getHours() < 12 ? 'AM' : 'PM'));
}

/** `usual` has the fields that are shown when the options name none of the method's own. */
function dateMethod(method, usual) {
  const own = [...Object.keys(usual), usual.day && 'weekday', usual.hour && 'fractionalSecondDigits'];
  Date.prototype[method] = {
    [method](locales, given) {
      if (Number.isNaN(this.getTime())) return 'Invalid Date';
      const asked = settings(method, locales, given, DATE_OPTIONS);
      const options = own.some((key) => asked[key]) ? asked : { ...asked, ...usual };
      return joined(options.month === 'long' ? ' at ' : ', ', datePart(this, options), timePart(this, options));
    },
  }[method];
}

dateMethod('toLocaleString', { ...DATE, ...TIME });
dateMethod('toLocaleDateString', DATE);
dateMethod('toLocaleTimeString', TIME);

for (const method of ['toString', 'toTimeString']) {
  const native = Date.prototype[method];
  Date.prototype[method] = {
    [method]() {
      return Reflect.apply(native, this, []).replace(/GMT\+0000$/, '$& (Coordinated Universal Time)');
    },
  }[method];
}

// Sorting

const PUNCTUATION = '\t\n _-,;:!?.\'"()[]{}@*/\\&#%`^+<=>|~$';
const ACCENTS = /[\u0300-\u036f]/g;
const SENSITIVITIES = { base: [0], accent: [0, 1], case: [0, 2], variant: [0, 1, 2] };
const COMPARE_OPTIONS = { numeric: /^(true|false)$/, sensitivity: /^(base|accent|case|variant)$/ };

/** Three texts to compare in turn: the letters, their accents, and their cases with lower case first. */
function sortKeys(text, numeric) {
  const decomposed = text.normalize('NFD');
  const plain = decomposed.replace(ACCENTS, '');
  const rank = (mark) => (PUNCTUATION.includes(mark) ? `\0${String.fromCharCode(PUNCTUATION.indexOf(mark))}` : mark);
  const letters = plain.toLowerCase().replace(/[^a-z\d]/g, rank);
  return [
    numeric ? letters.replace(/\d+/g, (digits) => digits.padStart(40, '0')) : letters,
    decomposed.replace(/[^\u0300-\u036f]/g, ' ').trimEnd(),
    plain
      .replace(/[^\p{Lu}]/gu, ' ')
      .replace(/\p{Lu}/gu, '^')
      .trimEnd(),
  ];
}

const PLAIN = /^[a-z]*$/;
const order = (a, b) => (a < b ? -1 : +(a > b));

String.prototype.localeCompare = {
  localeCompare(other, locales, given) {
    const [a, b] = [`${this}`, `${other}`];
    if (locales === undefined && PLAIN.test(a + b)) return order(a, b);
    const { numeric, sensitivity = 'variant' } = settings('localeCompare', locales, given, COMPARE_OPTIONS);
    const [mine, theirs] = [sortKeys(a, numeric), sortKeys(b, numeric)];
    return SENSITIVITIES[sensitivity].reduce((result, level) => result || order(mine[level], theirs[level]), 0);
  },
}.localeCompare;

for (const { prototype } of [Number, BigInt]) {
  prototype.toLocaleString = {
    toLocaleString(locales, options) {
      return formatNumber(prototype.valueOf.call(this), locales, options);
    },
  }.toLocaleString;
}
