const { pbkdf2 } = require('node:crypto');
const net = require('node:net');
const { createClient } = require('./main.js');

// A stand-in for the cache.
const cache = net.createServer((socket) => {
  socket.on('data', (key) => {
    console.log(`cache is asked for ${key}`);
    socket.write(`value of ${key}`);
  });
});

cache.listen(0, '127.0.0.1', async () => {
  const get = await createClient(cache.address().port);

  // Start-up is over. Someone signs in, and someone else needs the cache.
  const signedIn = new Promise((done) => {
    pbkdf2('password', 'salt', 1_000_000, 32, 'sha256', () => done());
  });
  console.log(`got ${await get('prices')}`);

  await signedIn;
  process.exit();
});
