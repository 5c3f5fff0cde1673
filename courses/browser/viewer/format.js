// Numbers and names, as the viewer writes them.
export const MS = 1e6;

const whole = new Intl.NumberFormat("en");
const short = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const exact = new Intl.NumberFormat("en", { minimumFractionDigits: 3, maximumFractionDigits: 3 });
const TIME_UNITS = [["h", 3600e9], ["min", 60e9], ["s", 1e9], ["ms", MS], ["µs", 1e3]];
const SIZE_UNITS = [["GB", 1e9], ["MB", 1e6], ["kB", 1e3], ["B", 1]];
const LONGEST_QUOTE = 60;

function measure(amount, units) {
  const [unit, size] = units.find(([, size]) => amount >= size) ?? units.at(-1);
  return `${short.format(amount / size)}\u00a0${unit}`;
}

export const number = (value) => whole.format(value);
export const count = (value, thing) => `${number(value)} ${thing}${value === 1 ? "" : "s"}`;
export const duration = (nanoseconds) => (nanoseconds ? measure(nanoseconds, TIME_UNITS) : "0\u00a0ms");
export const clock = (nanoseconds) => `${exact.format(nanoseconds / MS)}\u00a0ms`;
export const size = (bytes) => measure(bytes, SIZE_UNITS);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export function quote(text) {
  const [first, ...rest] = text.replace(/\n$/, "").split("\n", 2);
  return `“${first.slice(0, LONGEST_QUOTE)}${rest.length || first.length > LONGEST_QUOTE ? "…" : ""}”`;
}
