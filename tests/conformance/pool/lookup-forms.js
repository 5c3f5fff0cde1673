// dns.lookup's options and forms, for names that need no name server.
const dns = require('node:dns');
const { promisify } = require('node:util');

for (const address of ['192.0.2.1', '::', 'fe80::1%eth0', '::ffff:192.0.2.1', '1:2:3:4:5:6:7:8']) {
  dns.lookup(address, { all: true }, (...results) => console.log(JSON.stringify(results)));
}
dns.lookup('', (...results) => console.log('empty', results));
for (const attempt of [() => dns.lookup(1, () => {}), () => dns.lookup('localhost'), () => dns.promises.lookup('localhost', 5)]) {
  try {
    attempt();
  } catch (err) {
    console.log(err.code, err.message);
  }
}

(async () => {
  console.log(await dns.promises.lookup('127.0.0.1'));
  console.log(await dns.promises.lookup('localhost', { family: 4, all: true }));
  console.log(await promisify(dns.lookup)('localhost', 4));
})();
