const { plan } = require('./main.js');

async function dispatch() {
  for (const stops of [0, 38]) {
    await plan({ stops }).then(
      (km) => console.log(`${stops} stops: ${km} km`),
      (error) => console.log(`${stops} stops: ${error.message}`),
    );
  }
}

dispatch();
