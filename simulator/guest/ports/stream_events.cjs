// readable-stream takes the module to be the class.
module.exports = require('../node/events.js').default;
