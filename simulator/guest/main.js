// Everything here runs once, before the snapshot that every isolate starts from. It cannot ask Python anything.
import './core/errors.js';
import './core/json_errors.js';
import './core/marks.js';
import { onHandled, onRejected } from './core/promises.js';
import { prepareStack } from './core/stack.js';
import { serve } from './core/tasks.js';
import { loadModule, resolveImport } from './node/esm.js';
import './node/globals.js';
import './node/lifecycle.js';

const hooks = [serve, onRejected, onHandled, resolveImport, loadModule, prepareStack];

/** How engine/natives.wat calls in. */
export const hook = (which, a, b) => hooks[which](a, b);
