const giveWay = () => Promise.resolve();

async function job() {
  for (let slice = 1; slice <= 4; slice++) {
    for (let i = 0; i < 2e8; i++); // about 50 ms
    console.log('slice', slice);
    await giveWay();
  }
}

setTimeout(() => console.log('another user is served'), 10);
job();
