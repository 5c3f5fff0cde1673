// How a Timeout and an Immediate print. Node's have their place in its lists on show; ours are in Python.
import { inspect, inspectAs } from './inspect.js';
import { Immediate, Timeout } from './timers.js';

const refed = Symbol('refed');
const list = { [inspect.custom]: (depth, options) => options.stylize('[TimersList]', 'special') };

Timeout.prototype[inspect.custom] = function (depth, options) {
  const { _idleTimeout, ...rest } = this;
  const neighbour = this._destroyed ? null : list;
  const fields = { _idleTimeout, _idlePrev: neighbour, _idleNext: neighbour, ...rest, [refed]: this.hasRef() };
  return inspectAs(this, fields, Math.min(0, depth), options);
};

Immediate.prototype[inspect.custom] = function (depth, options) {
  return inspectAs(this, { _idleNext: null, _idlePrev: null, ...this, [refed]: this.hasRef() }, depth, options);
};
