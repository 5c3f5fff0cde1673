const express = require('express');
const price = require('./price.js');

const app = express();
app.get('/ping', (req, res) => res.send('pong'));
app.get('/price', (req, res) => {
  res.json(price(40));
});
app.listen(3000, () => console.log('listening'));
