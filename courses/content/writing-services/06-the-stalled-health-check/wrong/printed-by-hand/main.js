const express = require('express');

const app = express();

app.get('/health', (req, res) => res.send('ok'));

app.get('/quote', (req, res) => res.json({ depth: 40, cents: 80141 }));

app.listen(3000);
