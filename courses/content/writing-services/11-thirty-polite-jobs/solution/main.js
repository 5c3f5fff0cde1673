const waiting = [];

function release() {
  waiting.shift()();
  if (waiting.length > 0) setImmediate(release);
}

const myTurn = () =>
  new Promise((resolve) => {
    if (waiting.push(resolve) === 1) setImmediate(release);
  });

exports.each = async (items, work) => {
  for (const item of items) {
    await myTurn();
    work(item);
  }
};
