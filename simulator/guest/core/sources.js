// The program's files as the engine was given them, so that Python can say what is at a place in one.
import { call } from './host.js';
import { compileModule, evaluate } from './natives.js';

const OPENING = '(function (exports, require, module, __filename, __dirname) {';
const FRAME = /^ *at (?:.* \()?(\/.*):(\d+):(\d+)\)?$/m;
const files = { __proto__: null };
const bodies = new WeakSet();
const hasBody = bodies.has.bind(bodies);

/** A CommonJS file, as a function of its five variables. */
export function compileBody(source, path) {
  files[path] = { source, shift: OPENING.length };
  const body = evaluate(`${OPENING}${source}\n})`, path);
  if (typeof body === 'function') bodies.add(body);
  return body;
}

export function compileEsModule(source, path) {
  files[path] = { source, shift: 0 };
  return compileModule(source, path);
}

export const isBody = (value) => hasBody(value);
export const isEsModule = (path) => files[path]?.shift === 0;

/** A column of the engine's, without what we put before the file. */
export const columnIn = (path, line, column) => Math.max(1, column - (line === 1 ? (files[path]?.shift ?? 0) : 0));

/** Make a request about the first of the program's places in `stack`; see node/sources.py. Null if there is none. */
export function askSource(question, stack, detail = '') {
  const frame = FRAME.exec(stack);
  const file = files[frame?.[1]];
  if (!file) return null;
  const [line, column] = [+frame[2], columnIn(frame[1], +frame[2], +frame[3])];
  return call('source', question, file.source, line, column, `${detail}`);
}

/** The same, for an error that the engine gave no place: the first answer from any file, with that file's `path`. */
export function askEverySource(question, detail) {
  for (const path of Object.keys(files).reverse()) {
    const answer = askSource(question, `at ${path}:1:1`, detail);
    if (answer) return { ...answer, path };
  }
  return null;
}
