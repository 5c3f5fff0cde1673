// node:util.
import '../core/placeholders.js';
import { format, inspect } from 'node-inspect-extracted';

export { format, inspect };
export default { format, inspect };
