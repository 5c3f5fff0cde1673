// Errors as V8 shows them.
import { call } from './host.js';
import { prepareStacksWith } from './stack.js';

const places = new WeakMap();

/** Where an error was made, in the form that Python reads, however its `stack` was changed since. */
export const placeOf = (error) => places.get(error) ?? '';

/** Give a place to an error that was made where none of the program's code was running. */
export function blame(error, place) {
  if (!placeOf(error)) places.set(error, place);
}

const coded = new WeakSet();

/** Node puts the `code` of its own errors in the first line of their stack. */
export const showCodeInStack = (error) => coded.add(error);

const stacks = new WeakMap();
const stackProperty = {
  get() {
    if (!stacks.has(this)) {
      const title = coded.has(this) ? `${this.name} [${this.code}]: ${this.message}` : Error.prototype.toString.call(this);
      stacks.set(this, title + placeOf(this));
    }
    return stacks.get(this);
  },
  set(value) {
    stacks.set(this, value);
  },
  configurable: true,
};

prepareStacksWith((error, sites) => {
  const own = sites.filter((site) => site.getFileName()?.startsWith('/'));
  const lines = own.map((site) => {
    const [name, at] = [site.getFunctionName(), `${site.getFileName()}:${site.getLineNumber()}:${site.getColumnNumber()}`];
    return name ? `\n    at ${name} (${at})` : `\n    at ${at}`;
  });
  const stack = lines.join('');
  if (error instanceof InternalError) {
    if (error.message === 'interrupted') call('interrupted', stack);
    if (error.message === 'out of memory') call('out-of-memory', stack);
  }
  places.set(error, stack);
  Reflect.defineProperty(error, 'stack', stackProperty);
});
