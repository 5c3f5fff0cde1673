const { Writable } = require('node:stream');

// Takes 5 ms over each chunk.
module.exports = new Writable({
  write: (chunk, encoding, done) => setTimeout(done, 5),
});
