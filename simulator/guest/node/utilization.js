// eventLoopUtilization: the share of its time that a loop has not slept in poll.
import { call } from '../core/host.js';

const between = (later, earlier) => {
  const [idle, active] = [later.idle - earlier.idle, later.active - earlier.active];
  return { idle, active, utilization: active / (idle + active) };
};

/** The function for a worker's loop, or for this thread's. */
export function utilizationOf(worker) {
  return function eventLoopUtilization(first, second) {
    const times = call('loop.use', worker);
    if (!times) return { idle: 0, active: 0, utilization: 0 };
    const now = { idle: times[0] / 1e6, active: times[1] / 1e6 };
    return second ? between(first, second) : between(now, first || { idle: 0, active: 0 });
  };
}
