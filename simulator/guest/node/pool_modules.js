// The modules whose work runs on the thread pool.
import { defineBuiltins } from './builtins.js';
import crypto from './crypto.js';
import dns from './dns.js';
import fs from './fs.js';
import zlib from './zlib.js';

defineBuiltins({ crypto, dns, 'dns/promises': dns.promises, fs, 'fs/promises': fs.promises, zlib });
globalThis.crypto = crypto.webcrypto;
