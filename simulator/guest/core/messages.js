// V8's wording for the engine's errors. The engine names no expression, so Python finds it in the source.
import { getter } from './host.js';
import { askEverySource, askSource } from './sources.js';
import { functionOf } from './stack.js';
import { rewordSyntax } from './syntax_messages.js';

const SAME_EVERY_TIME = {
  __proto__: null,
  'value has no property': 'Cannot read properties of undefined',
  'empty array': 'Reduce of empty array with no initial value',
  'invalid value used as WeakMap key': 'Invalid value used as weak map key',
  'invalid value used as WeakSet key': 'Invalid value used in weak set',
  'this is not initialized':
    "Must call super constructor in derived class before accessing 'this' or returning from derived constructor",
  "'this' can be initialized only once": 'Super constructor may only be called once',
  'derived class constructor must return an object or undefined':
    'Derived constructors may only return object or undefined',
  'ArrayBuffer object expected': 'First argument to DataView constructor must be an ArrayBuffer',
  'parent class must be constructor': 'Class extends value undefined is not a constructor or null',
  'cannot convert symbol to string': 'Cannot convert a Symbol value to a string',
  'cannot convert symbol to number': 'Cannot convert a Symbol value to a number',
  toPrimitive: 'Cannot convert object to primitive value',
  'string too long': 'Invalid string length',
  'invalid string length': 'Invalid string length',
  'Date value is NaN': 'Invalid time value',
  'not a Date object': 'this is not a Date object.',
  'bigint argument with unary +': 'Cannot convert a BigInt value to a number',
  'BigInt division by zero': 'Division by zero',
  'BigInt is too large to allocate': 'Maximum BigInt size exceeded',
  'BigInt are forbidden in JSON.stringify': 'Do not know how to serialize a BigInt',
  'BigInt operands are forbidden for >>>': 'BigInts have no unsigned right shift, use >> instead',
  'cannot invoke a running generator': 'Generator is already running',
  'promise self resolution': 'Chaining cycle detected for promise #<Promise>',
  'circular prototype chain': 'Cyclic __proto__ value',
  'out of bound': 'Offset is outside the bounds of the DataView',
  'invalid array buffer length': 'Array buffer allocation failed',
  "invalid 'instanceof' right operand": "Right-hand side of 'instanceof' is not callable",
};

const ITERATOR = '(cannot read property Symbol(Symbol.iterator))';
const isTypedArray = (name) => /^(Big)?(Int|Uint|Float)\d+/.test(name);
const keyOf = (key) => (/^Symbol\.\w+$/.test(key) ? `Symbol(${key})` : key);

let builtInNames;

/** Whether the language or Node has a function of this name, which makes it an unlikely culprit. */
function isBuiltIn(name) {
  const types = [Object, Function, Array, String, Number, Promise, Map, Set, Date, RegExp];
  builtInNames ??= new Set(
    [
      globalThis,
      Math,
      JSON,
      globalThis.console,
      globalThis.process,
      ...types,
      ...types.map((type) => type.prototype),
    ].flatMap((owner) => Object.getOwnPropertyNames(owner ?? {})),
  );
  return builtInNames.has(name);
}

/** What is known about one error: the built-in function that threw it, if one did, and the program's place. */
class Scene {
  #stack;
  #sites;
  line;
  path;

  constructor(stack, sites) {
    this.#stack = stack;
    this.#sites = sites;
    this.thrower = sites[0]?.getFunctionName();
    this.builtIn = sites[0]?.isNative() ? this.thrower : undefined;
    this.inProgram = sites[0]?.getFileName()?.[0] === '/';
  }

  /** See source/culprits.py for the questions and their answers. */
  ask(question, detail) {
    const found = askSource(question, this.#stack, detail);
    this.line = found?.line;
    return found;
  }

  /** For an error that has no place yet. */
  search(question, detail) {
    const found = askEverySource(question, detail);
    [this.path, this.line] = [found?.path, found?.line];
    return found;
  }

  /** The line on which the running function begins. */
  get functionLine() {
    return lineOf(this.#sites[0] && functionOf(this.#sites[0]));
  }

  /** The engine gives nested calls one place. Of those, take the innermost that calls something unheard of. */
  get call() {
    const calls = this.ask('calls') ?? [];
    const call =
      calls.find(({ name, defined }) => !defined && !isBuiltIn(name)) ?? calls.find(({ defined }) => !defined);
    this.line = (call ?? calls[0])?.line;
    return call ?? calls[0];
  }

  /** A literal argument of the built-in, as `{ type, text }`. Any other is most often `undefined` when it fails. */
  argument(index = 0) {
    const call = this.ask('calls')?.find(({ name }) => name === this.builtIn);
    return call?.arguments[index] ?? { type: 'unknown', text: 'undefined' };
  }

  /** A built-in's argument with its type, as in `number 5`. */
  typed(index, unknown = 'undefined') {
    const { type, text } = this.argument(index);
    if (type === 'unknown') return unknown;
    return type === 'string' ? `string "${text}"` : type === 'number' ? `number ${text}` : type;
  }

  /** A message that ends in the built-in's argument, or without it if that is not a literal. */
  withArgument(start, separator) {
    const { type, text } = this.argument();
    return type === 'unknown' ? start : start + separator + text;
  }
}

const lineNumber = getter(Function.prototype, 'lineNumber');
const lineOf = (running) => (running ? lineNumber(running) : 0);

function notCallable(scene, expected) {
  if (scene.builtIn === 'Promise') return `Promise resolver ${scene.argument().text} is not a function`;
  if (/^(sort|toSorted)$/.test(scene.builtIn)) {
    return scene.withArgument('The comparison function must be either a function or undefined', ': ');
  }
  if (scene.builtIn && expected === 'function') return `${scene.typed(0)} is not a function`;
  const call = (scene.inProgram || scene.builtIn) && scene.call;
  if (!call || call.defined) {
    // `for await` calls whatever it finds.
    if (scene.inProgram && scene.ask('iterated')?.awaits) return notIterable(scene);
    scene.line = call?.line;
  }
  return call ? `${call.text} is not a ${call.constructs ? 'constructor' : expected}` : undefined;
}

/** `nothing` is 'undefined' or 'null' if the value was one of those. */
function notIterable(scene, nothing) {
  const value = nothing === 'null' ? 'object null' : nothing;
  if (!scene.inProgram) return `${value ?? scene.typed(0, 'object')} is not iterable ${ITERATOR}`;
  const { text, form, awaits } = scene.ask('iterated', scene.functionLine) ?? { form: 'value' };
  const iterable = awaits ? 'async iterable' : 'iterable';
  if (form === 'arguments' && !nothing) return 'Spread syntax requires ...iterable[Symbol.iterator] to be a function';
  if (form === 'arguments') return `${text} is not iterable (cannot read property ${nothing})`;
  if (form === 'call') return `${text} is not a function or its return value is not ${iterable}`;
  return form === 'value' ? `${value ?? 'object'} is not iterable ${ITERATOR}` : `${text} is not ${iterable}`;
}

function notDestructurable(scene) {
  const found = scene.inProgram && scene.ask('destructured', scene.functionLine);
  if (!found) return undefined;
  const { key, text, value } = found;
  if (text === null) return `Cannot read properties of ${value} (reading '${key}')`;
  return `Cannot destructure ${key === null ? '' : `property '${key}' of `}'${text}' as it is ${value}.`;
}

function readOnly(scene, key) {
  const target = scene.inProgram ? scene.ask('assigned', key) : null;
  if (target?.isVariable) return 'Assignment to constant variable.';
  const owner = /^\d+$/.test(key) || key === 'length' ? '[object Array]' : (target?.owner ?? '#<Object>');
  return `Cannot assign to read only property '${key}' of object '${owner}'`;
}

/** A message about the property that the program was assigning or deleting. */
const aboutTarget = (write) => (scene) => {
  const target = scene.inProgram && scene.ask('assigned');
  return target ? write(target.key, target.owner) : undefined;
};

function notAnObject(scene) {
  if (/^(defineProperty|ownKeys)$/.test(scene.builtIn)) {
    return `${scene.builtIn === 'ownKeys' ? 'Reflect' : 'Object'}.${scene.builtIn} called on non-object`;
  }
  if (scene.builtIn === 'Proxy') return 'Cannot create proxy with a non-object as target or handler';
  if (scene.builtIn === 'resolve') return 'PromiseResolve called on non-object';
  const member = scene.inProgram && scene.ask('private');
  return member ? `Cannot read properties of undefined (reading '${member.name}')` : undefined;
}

function detached({ builtIn = '' }, resized) {
  const name = builtIn.replace(/^get /, '');
  let operation = `%TypedArray%.prototype.${name === 'next' || name === 'from' ? 'values' : name}`;
  if (isTypedArray(name) || name === 'subarray') operation = 'Construct';
  else if (name === 'DataView') operation = 'DataView constructor';
  else if (/^byte(Length|Offset)$/.test(name)) operation = `get DataView.prototype.${name}`;
  else if (/^[gs]et[A-Z]/.test(name)) operation = `DataView.prototype.${name}`;
  else if (!resized) operation = `ArrayBuffer.prototype.${name}`;
  return `Cannot perform ${operation} on a detached ArrayBuffer`;
}

function badLength(scene) {
  if (scene.builtIn === 'set') return 'offset is out of bounds';
  if (isTypedArray(scene.builtIn)) return scene.withArgument('Invalid typed array length', ': ');
  return /ArrayBuffer$/.test(scene.builtIn) ? 'Invalid array buffer length' : 'Invalid array length';
}

function misaligned({ builtIn }, what) {
  if (!isTypedArray(builtIn)) return undefined;
  const size = /\d+/.exec(builtIn)[0] / 8;
  return size > 1
    ? `${what === 'offset' ? 'start offset' : 'byte length'} of ${builtIn} should be a multiple of ${size}`
    : undefined;
}

const RULES = [
  [/^cannot read property 'Symbol.iterator' of (undefined|null)$/, notIterable],
  [
    /^cannot read property '(.*)' of (\w+)$/s,
    (_, key, of) => `Cannot read properties of ${of} (reading '${keyOf(key)}')`,
  ],
  [
    /^cannot set property '(.*)' of (\w+)$/s,
    (_, key, of) => `Cannot set properties of ${of} (setting '${keyOf(key)}')`,
  ],
  [/^(?:.* is )?not a (function|constructor)$/, notCallable],
  [/^value is not iterable$/, notIterable],
  [/^Cannot convert undefined or null to object$/, notDestructurable],
  [/^(.+) is not initialized$/, (_, name) => `Cannot access '${name}' before initialization`],
  [/^'(.*)' is read-only$/s, readOnly],
  [/^object is not extensible$/, aboutTarget((key) => `Cannot add property ${key}, object is not extensible`)],
  [/^could not delete property$/, aboutTarget((key, owner) => `Cannot delete property '${key}' of ${owner}`)],
  [
    /^no setter for property$/,
    aboutTarget((key, owner) => `Cannot set property ${key} of ${owner} which has only a getter`),
  ],
  [/^proxy: cannot set property$/, aboutTarget((key) => `'set' on proxy: trap returned falsish for property '${key}'`)],
  [/^property is not configurable$/, (scene) => `Cannot redefine property: ${scene.argument(1).text}`],
  [/^class constructors must/, ({ thrower }) => `Class constructor ${thrower} cannot be invoked without 'new'`],
  [
    /^must be called with new$|^constructor requires 'new'$/i,
    (scene) => {
      const name = scene.builtIn ?? scene.call?.name;
      return name === 'Promise'
        ? "Promise constructor cannot be invoked without 'new'"
        : `Constructor ${name} requires 'new'`;
    },
  ],
  [
    /^private class field '(.*)' does not exist$/,
    (scene, key) => {
      const verb = scene.ask('assigned', key)?.isPlain
        ? `write private member ${key} to`
        : `read private member ${key} from`;
      return `Cannot ${verb} an object whose class did not declare it`;
    },
  ],
  [/^invalid brand on object$/, (scene) => `Receiver must be an instance of class ${scene.ask('class')?.name}`],
  [/^not an object$/, notAnObject],
  [
    /^(Map|Set|WeakMap|WeakSet|Promise) object expected$/,
    ({ builtIn }, type) => `Method ${type}.prototype.${builtIn} called on incompatible receiver undefined`,
  ],
  [/^ArrayBuffer is detached( or resized)?$/, detached],
  [/^invalid array (?:length|index)$/, badLength],
  [/^invalid (length|offset)$/, misaligned],
  [/^invalid array index: (.*)$/, (_, index) => `Invalid index : ${index}`],
  [/^invalid repeat count$/, (scene) => scene.withArgument('Invalid count value', ': ')],
  [/^invalid code point$/, (scene) => scene.withArgument('Invalid code point', ' ')],
  [
    /^invalid number of digits$/,
    ({ builtIn }) =>
      `${builtIn}() ${builtIn === 'toFixed' ? 'digits ' : ''}argument must be between ` +
      `${builtIn === 'toPrecision' ? 1 : 0} and 100`,
  ],
  [
    /^regexp must have the 'g' flag$/,
    ({ builtIn }) => `String.prototype.${builtIn} called with a non-global RegExp argument`,
  ],
  [
    /^cannot convert BigInt to number$/,
    ({ builtIn }) =>
      builtIn
        ? 'Cannot convert a BigInt value to a number'
        : 'Cannot mix BigInt and other types, use explicit conversions',
  ],
  [
    /^cannot convert (?:NaN or Infinity to BigInt|to BigInt: not an integer)$/,
    (scene) => `${scene.withArgument('The number', ' ')} cannot be converted to a BigInt because it is not an integer`,
  ],
  [
    /^cannot convert to BigInt$|^invalid BigInt literal$/,
    (scene) => `Cannot convert ${scene.argument().text} to a BigInt`,
  ],
];

function wording(original, scene) {
  if (/^(de|en)codeURI/.test(scene.builtIn)) return 'URI malformed';
  if (original in SAME_EVERY_TIME) return SAME_EVERY_TIME[original];
  const rule = RULES.find(([pattern]) => pattern.test(original));
  return rule ? rule[1](scene, ...rule[0].exec(original).slice(1)) : rewordSyntax(original, scene);
}

/** A program may throw the same error in every lap of a loop. */
const remembered = { __proto__: null };

/** V8's `{ message }` for the engine's, with the culprit's `line` and `path` where they are news; or undefined. */
export function reword(original, stack, sites) {
  const key = `${original} ${sites[0]?.getFunctionName()} ${stack}`;
  if (!(key in remembered)) {
    const scene = new Scene(stack, sites);
    const message = wording(original, scene);
    remembered[key] = message && { message, line: scene.line, path: scene.path };
  }
  return remembered[key];
}
