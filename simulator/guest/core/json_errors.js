// V8's messages for JSON that cannot be parsed, and for values that contain themselves. Both are worked out
// only after the engine has failed.
const { parse, stringify } = JSON;
const CONTEXT = 10;

/** Reads a text as far as its first mistake, which it throws as V8's message. */
class Checker {
  #text;
  #at = 0;

  constructor(text) {
    this.#text = text;
  }

  check() {
    if (['undefined', 'NaN', 'Infinity', '[object Object]'].includes(this.#text))
      throw `"${this.#text}" is not valid JSON`;
    this.#value();
    if (this.#next() !== undefined) this.#fail('Unexpected non-whitespace character after JSON');
  }

  #skip(pattern) {
    pattern.lastIndex = this.#at;
    if (!pattern.test(this.#text)) return false;
    this.#at = pattern.lastIndex;
    return true;
  }

  #next() {
    this.#skip(/[ \t\r\n]*/y);
    return this.#text[this.#at];
  }

  #take(character) {
    return this.#next() === character && ++this.#at;
  }

  #fail(problem) {
    const lines = this.#text.slice(0, this.#at).split(/\r\n|\r|\n/);
    const where = `at position ${this.#at} (line ${lines.length} column ${lines.at(-1).length + 1})`;
    throw `${problem}${problem.endsWith('JSON') ? '' : ' in JSON'} ${where}`;
  }

  #unexpected() {
    const [text, at] = [this.#text, this.#at];
    if (at >= text.length) throw 'Unexpected end of JSON input';
    if (text[at] === '"') this.#fail('Unexpected string');
    if (/[-\d]/.test(text[at])) this.#fail('Unexpected number');
    const long = text.length > 2 * CONTEXT;
    const [cutStart, cutEnd] = [long && at >= CONTEXT, long && at < text.length - CONTEXT];
    const quoted = `"${text.slice(cutStart ? at - CONTEXT : 0, cutEnd ? at + CONTEXT : undefined)}"`;
    throw `Unexpected token '${text[at]}', ${cutStart ? '...' : ''}${quoted}${cutEnd ? '...' : ''} is not valid JSON`;
  }

  #value() {
    if (this.#take('{')) return this.#object();
    if (this.#take('[')) return this.#array();
    if (this.#take('"')) return this.#string();
    if (/[-\d]/.test(this.#next() ?? '')) return this.#number();
    const word = ['true', 'false', 'null'].find(([first]) => first === this.#next()) ?? this.#unexpected();
    for (const letter of word) {
      if (this.#text[this.#at] !== letter) this.#unexpected();
      this.#at++;
    }
    return undefined;
  }

  #object() {
    if (this.#take('}')) return;
    let problem = "Expected property name or '}'";
    do {
      if (!this.#take('"')) this.#fail(problem);
      this.#string();
      if (!this.#take(':')) this.#fail("Expected ':' after property name");
      this.#value();
      problem = 'Expected double-quoted property name';
    } while (this.#take(','));
    if (!this.#take('}')) this.#fail("Expected ',' or '}' after property value");
  }

  #array() {
    if (this.#take(']')) return;
    do this.#value();
    while (this.#take(','));
    if (!this.#take(']')) this.#fail("Expected ',' or ']' after array element");
  }

  #string() {
    for (;;) {
      this.#skip(/[ !#-[\]-\uffff]*/y);
      if (this.#skip(/"/y)) return;
      if (this.#at >= this.#text.length) this.#fail('Unterminated string');
      if (!this.#skip(/\\/y)) this.#fail('Bad control character in string literal');
      if (this.#skip(/["\\/bfnrt]|u[\da-fA-F]{4}/y)) continue;
      if (this.#at >= this.#text.length) this.#unexpected();
      this.#fail(this.#skip(/u[\da-fA-F]*/y) ? 'Bad Unicode escape' : 'Bad escaped character');
    }
  }

  #number() {
    this.#skip(/-/y);
    if (this.#skip(/0(?=\d)/y)) this.#unexpected();
    if (!this.#skip(/\d+/y)) this.#fail('No number after minus sign');
    if (this.#skip(/\./y) && !this.#skip(/\d+/y)) this.#fail('Unterminated fractional number');
    if (this.#skip(/[eE][-+]?/y) && !this.#skip(/\d+/y)) this.#fail('Exponent part is missing a number');
  }
}

/** Undefined if the text is JSON after all, and the error came from a reviver. */
function mistakeIn(text) {
  try {
    return new Checker(text).check();
  } catch (mistake) {
    return typeof mistake === 'string' ? mistake : undefined;
  }
}

/** The steps from the first object that contains itself back to it, as `{ holder, key, value }`. */
function findCircle(root, replacer) {
  let [path, circle] = [[], undefined];
  stringify(root, function (key, given) {
    const value = typeof replacer === 'function' ? replacer.call(this, key, given) : given;
    if (circle) return undefined;
    path = [...path.slice(0, path.findIndex((step) => step.value === this) + 1), { holder: this, key, value }];
    const start = path.findIndex((step) => step.value === value);
    if (Object(value) === value && start < path.length - 1) circle = path.slice(start);
    return circle ? undefined : value;
  });
  return circle;
}

function describeCircle([start, ...steps]) {
  const label = ({ holder, key }) => (Array.isArray(holder) ? `index ${key}` : `property '${key}'`);
  const kind = ({ value }) => `object with constructor '${value.constructor?.name ?? 'Object'}'`;
  const between = steps.slice(0, -1).map((step) => `|     ${label(step)} -> ${kind(step)}`);
  const shown = between.length > 3 ? [between[0], between[1], '|     ...', between.at(-1)] : between;
  const lines = [`--> starting at ${kind(start)}`, ...shown, `--- ${label(steps.at(-1))} closes the circle`];
  return ['Converting circular structure to JSON', ...lines].join('\n    ');
}

Object.assign(JSON, {
  parse(given, reviver) {
    const text = `${given}`;
    try {
      return parse(text, reviver);
    } catch (error) {
      const mistake = error instanceof SyntaxError && mistakeIn(text);
      throw mistake ? new SyntaxError(mistake) : error;
    }
  },
  stringify(value, replacer, space) {
    try {
      return stringify(value, replacer, space);
    } catch (error) {
      const circle =
        error instanceof TypeError && error.message === 'circular reference' && findCircle(value, replacer);
      throw circle ? new TypeError(describeCircle(circle)) : error;
    }
  },
});
