const attempt = (f) => { try { console.log(f()); } catch (e) { console.log(e.name, e.code, e.message); } };
const { StringDecoder } = require('node:string_decoder');
const querystring = require('node:querystring');
for (const encoding of ['utf8', 'utf16le', 'base64']) {
  const decoder = new StringDecoder(encoding);
  const bytes = Buffer.from('a€😀', encoding === 'utf16le' ? encoding : 'utf8');
  console.log([...bytes].map((byte) => decoder.write(Buffer.of(byte))).join('') + decoder.end());
}
const broken = new StringDecoder();
console.log([broken.write(Buffer.of(65, 0xe2, 0x82)), broken.end()]);
const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
console.log(encoder, decoder, encoder.encode('é'), encoder.encodeInto('a€b', new Uint8Array(3)));
console.log([decoder.decode(Uint8Array.of(0xef, 0xbb, 0xbf, 0xc3), { stream: true }), decoder.decode(Uint8Array.of(0xa9).buffer)]);
attempt(() => new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(255)));
attempt(() => decoder.decode('text'));
console.log(decoder.decode(new Uint8Array(new SharedArrayBuffer(2)).fill(66)));
console.log(btoa('héllo'), atob('aOls bG8='));
attempt(() => btoa('€'));
attempt(() => atob('a'));
console.log(querystring.parse('a=1&a=2&b=x+y%21&c'), querystring.stringify({ a: [1, 2], b: 'x y' }));
