// The asynchronous context: what AsyncLocalStorage keeps, and what follows work from where it was queued.
import { jobsQueued } from './natives.js';

/** An immutable value, or undefined while no program has set one. */
export let context;

// For promise jobs that nothing has marked: the context in which each stretch of them was queued.
const stretches = { __proto__: null };
let [oldest, next] = [0, 0];

export function setContext(value) {
  if (value === context) return;
  const until = jobsQueued();
  if (until > (stretches[next - 1]?.until ?? 0)) stretches[next++] = { until, context };
  context = value;
}

/** The context in which the nth promise job was queued. Ask in order. */
export function contextOfJob(number) {
  while (oldest < next && stretches[oldest].until <= number) delete stretches[oldest++];
  return oldest < next ? stretches[oldest].context : context;
}
