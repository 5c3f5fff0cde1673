const express = require('express');
const quote = require('./quote.js');

const app = express();

app.get('/health', (req, res) => res.send('ok'));

app.get('/quote', async (req, res) => {
  res.json(await Promise.resolve(Number(req.query.depth)).then(quote));
});

app.listen(3000);
