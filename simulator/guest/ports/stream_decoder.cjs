// readable-stream takes the class from the module, which is our default export.
module.exports = require('../node/string_decoder.js').default;
