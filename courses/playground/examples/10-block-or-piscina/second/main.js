const express = require('express');
const Piscina = require('piscina');

const pool = new Piscina({ filename: `${__dirname}/price.js`, maxThreads: 1 });
const app = express();
app.get('/ping', (req, res) => res.send('pong'));
app.get('/price', async (req, res) => {
  res.json(await pool.run(40));
});
app.listen(3000, () => console.log('listening'));
