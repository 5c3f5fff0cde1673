// Taken out, so that signIn cannot read who will leave.
const { GONE = 'gus', LEAVING = 'ada di ed' } = process.env;
delete process.env.GONE;
delete process.env.LEAVING;

const { stat } = require('node:fs');
const { figures } = require('./hash.js');
const { signIn } = require('./main.js');

const USERS = ['ada', 'bo', 'cy', 'di', 'ed', 'flo', 'gus'];
const tabs = Object.fromEntries(USERS.map((user) => [user, new AbortController()]));
const rejected = [];

const attempt = (user) =>
  signIn(user, tabs[user].signal).catch(() => {
    rejected.push(user);
  });

async function arrive() {
  tabs[GONE].abort(); // gone before the request is even handled
  const keys = await Promise.all(USERS.map(attempt));
  console.log(`hashed for: ${figures().started}`);
  console.log(`most hashes at once: ${figures().most}`);
  console.log(`started before ada's ended: ${figures().besideAda}`);
  console.log(`signed in with: ${keys.filter(Boolean).join(', ')}`);
}

setImmediate(arrive);
setImmediate(() => LEAVING.split(' ').forEach((user) => tabs[user].abort()));
setImmediate(() => {
  console.log(`rejected at once: ${rejected.sort().join(', ')}`);
  stat(__filename, () => {}); // someone else wants a file
});
