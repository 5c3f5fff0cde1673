const express = require('express');
const quote = require('./quote.js');

const app = express();

app.get('/health', (req, res) => res.send('ok'));

app.get('/quote', (req, res) => {
  setTimeout(() => res.json(quote(Number(req.query.depth))), 1000);
});

app.listen(3000);
