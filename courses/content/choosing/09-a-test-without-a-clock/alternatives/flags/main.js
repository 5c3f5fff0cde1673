exports.test = (store) =>
  new Promise((resolve, reject) => {
    let [hasReturned, savedInTime] = [false, false];
    store.once('saved', () => (savedInTime = hasReturned));
    store.save('a note', () => {
      if (savedInTime) resolve();
      else reject(new Error('Out of order'));
    });
    hasReturned = true;
  });
