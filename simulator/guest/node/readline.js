// readline and readline/promises, for input that is not a terminal.
import { abortedBy, invalidArgType, nodeError, validateAbortSignal } from '../core/codes.js';
import { unsupported } from '../core/stack.js';
import { addAbortListener } from './abort.js';
import { EventEmitter, firstValueOnly } from './events.js';
import { customPromisify } from './promisify.js';
import string_decoder from './string_decoder.js';
import { queueTick } from './ticks.js';

const LINE_END = /\r\n|[\n\r\u2028\u2029]/;
const closed = () => nodeError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');

class Lines extends EventEmitter {
  terminal = false;
  #prompt;
  #decoder = new string_decoder.StringDecoder('utf8');
  #unfinished = '';
  /** Whether the last chunk ended in \r, so that a \n is the rest of the same line end. */
  #afterReturn = false;
  #question;
  #iterator;

  constructor(first, output) {
    super();
    const options = first?.input ? first : { input: first, output };
    const { input, signal } = options;
    if (options.terminal) unsupported('readline on a terminal');
    validateAbortSignal(signal, 'options.signal');
    Object.assign(this, { input, output: options.output });
    this.#prompt = options.prompt ?? '> ';
    const listeners = Object.entries({
      error: (error) => this.emit('error', error),
      data: (chunk) => this.#take(chunk),
      end: () => {
        if (this.#unfinished) this.emit('line', this.#unfinished);
        this.close();
      },
    });
    for (const [type, listener] of listeners) input.on(type, listener);
    this.once('close', () => listeners.forEach(([type, listener]) => input.removeListener(type, listener)));
    if (signal?.aborted) queueTick('readline', () => this.close());
    else if (signal) this.once('close', addAbortListener(signal, () => this.close())[Symbol.dispose]);
    input.resume();
  }

  #take(chunk) {
    const text = this.#decoder.write(chunk);
    const lines = (this.#afterReturn && text[0] === '\n' ? text.slice(1) : text).split(LINE_END);
    this.#afterReturn = text.endsWith('\r');
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop();
    // Pausing or closing does not stop the lines that have already arrived.
    for (const line of lines) {
      const question = this.#question;
      this.#question = undefined;
      if (question) question.answer(line);
      else this.emit('line', line);
    }
  }

  /** `fail` is told if the signal is aborted first. */
  static ask(lines, query, signal, answer, fail) {
    validateAbortSignal(signal, 'options.signal');
    const aborted = () => fail?.(abortedBy(signal));
    if (signal?.aborted) return aborted();
    if (lines.closed) throw closed();
    const listening =
      signal &&
      addAbortListener(signal, () => {
        if (lines.#question) lines.output?.write('\r\n');
        lines.#question = undefined;
        aborted();
      });
    lines.#question ??= {
      query,
      answer(line) {
        listening?.[Symbol.dispose]();
        answer?.(line);
      },
    };
    lines.prompt();
  }

  getPrompt() {
    return this.#question?.query ?? this.#prompt;
  }

  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  prompt() {
    if (this.paused) this.resume();
    this.output?.write(this.getPrompt());
  }

  write(text) {
    if (this.closed) throw closed();
    if (this.paused) this.resume();
    this.#take(text);
  }

  #turn(action, paused) {
    if (this.closed) throw closed();
    if (Boolean(this.paused) === paused) return undefined;
    this.input[action]();
    this.paused = paused;
    this.emit(action);
    return this;
  }

  pause() {
    return this.#turn('pause', true);
  }

  resume() {
    return this.#turn('resume', false);
  }

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    this.emit('close');
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.asyncIterator]() {
    const options = { close: ['close'], highWaterMark: 1024, [firstValueOnly]: true };
    return (this.#iterator ??= EventEmitter.on(this, 'line', options));
  }
}

function promisedAnswer(query, options) {
  return new Promise((resolve, reject) => Lines.ask(this, query, options?.signal, resolve, reject));
}

class Interface extends Lines {
  question(query, options, callback) {
    Lines.ask(this, query, options?.signal, typeof options === 'function' ? options : callback);
  }
}
Interface.prototype.question[customPromisify] = promisedAnswer;

const Promising = { Interface: class extends Lines {} }.Interface;
Promising.prototype.question = promisedAnswer;

/** A function that writes the escape sequence for the numbers that come between the stream and the callback. */
const escaping = (sequence) => (stream, ...values) => {
  const callback = typeof values.at(-1) === 'function' ? values.pop() : undefined;
  const text = stream ? sequence(...values) : '';
  if (text) return stream.write(text, callback);
  if (callback) queueTick('readline', callback, [null]);
  return true;
};

const move = (steps, on, back) => (steps ? `\x1b[${Math.abs(steps)}${steps > 0 ? on : back}` : '');

function place(x, y) {
  if (typeof x !== 'number') throw invalidArgType('x', 'number', x);
  return typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`;
}

export default {
  Interface,
  clearLine: escaping((direction) => `\x1b[${direction < 0 ? 1 : direction > 0 ? 0 : 2}K`),
  clearScreenDown: escaping(() => '\x1b[0J'),
  createInterface: (...values) => new Interface(...values),
  cursorTo: escaping(place),
  moveCursor: escaping((x, y) => move(x, 'C', 'D') + move(y, 'B', 'A')),
  promises: { Interface: Promising, createInterface: (...values) => new Promising(...values) },
};
