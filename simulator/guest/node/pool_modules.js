// The modules whose work runs on the thread pool.
import { defineBuiltins } from './builtins.js';
import fs from './fs.js';

defineBuiltins({ fs, 'fs/promises': fs.promises });
