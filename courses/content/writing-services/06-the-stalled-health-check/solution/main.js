const express = require('express');
const Piscina = require('piscina');

const pool = new Piscina({ filename: `${__dirname}/quote.js`, maxThreads: 2 });
const app = express();

app.get('/health', (req, res) => res.send('ok'));

app.get('/quote', async (req, res) => {
  res.json(await pool.run(Number(req.query.depth)));
});

app.listen(3000);
