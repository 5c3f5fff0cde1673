const express = require('express');
const { Worker } = require('node:worker_threads');

const app = express();

app.get('/health', (req, res) => res.send('ok'));

app.get('/quote', (req, res, next) => {
  const worker = new Worker(`${__dirname}/worker.js`, { workerData: Number(req.query.depth) });
  worker.once('message', (result) => res.json(result));
  worker.once('error', next);
});

app.listen(3000);
