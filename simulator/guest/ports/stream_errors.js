// readable-stream's errors, made as Node makes them: with their own `code`, which the stack shows too.
import port from 'readable-stream/lib/ours/errors.js';
import { invalidArgType, invalidArgValue, nodeError, outOfRange } from '../core/codes.js';

export { AbortError } from '../core/codes.js';
export const { aggregateTwoErrors, hideStackFrames } = port;
export const codes = {
  ERR_STREAM_UNABLE_TO_PIPE: function () {
    return nodeError(Error, 'ERR_STREAM_UNABLE_TO_PIPE', 'Cannot pipe to a closed or destroyed stream');
  },
};

const OURS = {
  ERR_INVALID_ARG_TYPE: invalidArgType,
  ERR_INVALID_ARG_VALUE: invalidArgValue,
  ERR_OUT_OF_RANGE: outOfRange,
};

for (const [code, Ported] of Object.entries(port.codes)) {
  codes[code] = function (...values) {
    return OURS[code]?.(...values) ?? nodeError(Object.getPrototypeOf(Ported), code, new Ported(...values).message);
  };
}
