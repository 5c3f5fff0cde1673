const assert = require('node:assert/strict');

exports.test = async (store) => {
  let [hasReturned, savedInTime] = [false, false];
  store.on('saved', () => (savedInTime = hasReturned));
  await new Promise((resolve) => {
    store.save('a note', resolve);
    hasReturned = true;
  });
  assert.ok(savedInTime);
};
