// Preloaded into real Node, in each of its processes: notes every port that the program listens on.
const { subscribe } = require('node:diagnostics_channel');
const { appendFileSync } = require('node:fs');

const { LOOPLAB_PORTS: file } = process.env;

subscribe('tracing:net.server.listen:asyncEnd', ({ server }) => appendFileSync(file, `${server.address().port}\n`));
