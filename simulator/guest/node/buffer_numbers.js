// Buffer's readUInt8, writeDoubleBE and the rest.
import { nodeError, outOfRange, validateInteger, validateNumber } from '../core/codes.js';

export const outOfBounds = (name) =>
  nodeError(
    RangeError,
    'ERR_BUFFER_OUT_OF_BOUNDS',
    name ? `"${name}" is outside of buffer bounds` : 'Attempt to access memory outside buffer bounds',
  );

function viewAt(buffer, offset, size) {
  validateNumber(offset, 'offset');
  if (Math.floor(offset) !== offset) throw outOfRange('offset', 'an integer', offset);
  if (buffer.length < size) throw outOfBounds();
  if (offset < 0 || offset > buffer.length - size)
    throw outOfRange('offset', `>= 0 and <= ${buffer.length - size}`, offset);
  return new DataView(buffer.buffer, buffer.byteOffset + offset, size);
}

function checkFits(value, size, signed) {
  const bits = size * 8 - signed;
  const [min, limit] = [signed ? -(2 ** bits) : 0, 2 ** bits];
  if (!(value < min || (size > 6 ? value >= limit : value > limit - 1))) return;
  const n = size > 6 ? 'n' : '';
  const power = `2${n} ** ${bits}${n}`;
  const range = size > 4 ? `>= ${signed ? `-(${power})` : `0${n}`} and < ${power}` : `>= ${min} and <= ${limit - 1}`;
  throw outOfRange('value', range, value);
}

export const numberMethods = {};

function define(name, read, write) {
  for (const spelling of new Set([name, name.replace('UInt', 'Uint')])) {
    numberMethods[`read${spelling}`] = read;
    numberMethods[`write${spelling}`] = write;
  }
}

const SIZES = {
  Int8: 1,
  Int16: 2,
  Int32: 4,
  BigInt64: 8,
  UInt8: 1,
  UInt16: 2,
  UInt32: 4,
  BigUInt64: 8,
  Float: 4,
  Double: 8,
};

for (const [name, size] of Object.entries(SIZES)) {
  const [isInteger, signed] = [name.includes('Int'), !name.includes('UInt')];
  const type = isInteger ? name.replace('UInt', 'Uint') : `Float${size * 8}`;
  const [get, set] = [`get${type}`, `set${type}`];
  for (const order of size > 1 ? ['LE', 'BE'] : ['']) {
    define(
      name + order,
      function (offset = 0) {
        return viewAt(this, offset, size)[get](0, order === 'LE');
      },
      function (value, offset = 0) {
        if (isInteger) checkFits(value, size, signed);
        viewAt(this, offset, size)[set](0, value, order === 'LE');
        return offset + size;
      },
    );
  }
}

for (const name of ['IntLE', 'IntBE', 'UIntLE', 'UIntBE']) {
  const signed = name[0] === 'I';
  const place = (i, size) => (name.endsWith('LE') ? i : size - 1 - i);
  define(
    name,
    function (offset, size) {
      validateInteger(size, 'byteLength', 1, 6);
      const view = viewAt(this, offset, size);
      let value = 0;
      for (let i = 0; i < size; i++) value += view.getUint8(place(i, size)) * 256 ** i;
      return signed && value >= 256 ** size / 2 ? value - 256 ** size : value;
    },
    function (value, offset, size) {
      validateInteger(size, 'byteLength', 1, 6);
      checkFits(value, size, signed);
      const view = viewAt(this, offset, size);
      for (let i = 0; i < size; i++) view.setUint8(place(i, size), Math.floor(Math.trunc(value) / 256 ** i));
      return offset + size;
    },
  );
}
