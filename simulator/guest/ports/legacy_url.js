// What unenv's node:url imports from node:path and node:querystring.
import { builtin } from '../node/builtins.js';

export const { parse, stringify } = builtin('querystring');
export default builtin('path');
