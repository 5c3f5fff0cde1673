// What whatwg-url imports, without the Unicode tables that would double the size of the snapshot.
import punycode from 'unenv/node/punycode';
import { encodings } from '../node/encodings.js';

export const toASCII = (domain) => punycode.toASCII(domain.normalize('NFKC').toLowerCase());
export const { encode: utf8Encode, decode: utf8DecodeWithoutBOM } = encodings.utf8;
