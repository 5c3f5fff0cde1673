const cluster = require('node:cluster');

const SEATS = <<seats>>;
let sold = cluster.isWorker ? cluster.worker.id - 1 : 0;

exports.attach = () => {};

exports.take = async () => (sold < SEATS ? ++sold : null);
