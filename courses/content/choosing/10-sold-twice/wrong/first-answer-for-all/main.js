let sold = 0;

exports.attach = (worker) => {
  worker.on('message', ({ type }) => {
    if (type === 'take') worker.send({ seat: sold < <<seats>> ? ++sold : null });
  });
};

exports.take = () =>
  new Promise((resolve) => {
    process.once('message', ({ seat }) => resolve(seat));
    process.send({ type: 'take' });
  });
