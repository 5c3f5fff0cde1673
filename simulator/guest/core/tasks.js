// Callbacks wait here, by handle, until Python says that it is their turn.
import { context, setContext } from './context.js';
import { send } from './host.js';
import { wait } from './natives.js';

const { apply } = Reflect;
const held = { __proto__: null };
let lastHandle = 0;

/** What Python can ask for, by name. A command's result goes back to it. */
export const commands = { __proto__: null };

export const newHandle = () => ++lastHandle;

/** Keep a callback and its context for one run, or until `release` if it `repeats`. */
export function hold(callback, repeats = false, handle = ++lastHandle) {
  held[handle] = { callback, repeats, context };
  return handle;
}

export function release(handle) {
  delete held[handle];
}

let onUncaught;

export function handleUncaughtWith(handler) {
  onUncaught = handler;
}

/** Report what no `catch` took. This returns only if a listener of the process handled it. */
export const uncaught = (error, origin = 'uncaughtException') => onUncaught(error, origin);

/** Run the program's code. True if it threw. */
export function guarded(callback, values) {
  try {
    apply(callback, undefined, values);
    return false;
  } catch (error) {
    uncaught(error);
    return true;
  }
}

commands.run = (handle, ...values) => {
  const task = held[handle];
  if (!task) return false;
  if (!task.repeats) delete held[handle];
  setContext(task.context);
  return guarded(task.callback, values);
};

const dispatch = (name, ...values) => apply(commands[name], undefined, values);

export function serve() {
  for (;;) {
    try {
      const result = apply(dispatch, undefined, wait());
      setContext(undefined);
      send('done', result);
    } catch (error) {
      send('broken', error?.message ?? 'out of memory');
    }
  }
}
