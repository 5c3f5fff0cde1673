// console.
import { print } from './stdio.js';
import { format } from './util.js';

export default {
  log: (...values) => print('stdout', `${format(...values)}\n`),
  error: (...values) => print('stderr', `${format(...values)}\n`),
};
