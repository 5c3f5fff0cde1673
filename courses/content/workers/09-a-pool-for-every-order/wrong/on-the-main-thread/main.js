const route = require('./route.js');

exports.plan = async (order) => route(order);
