console.log("start");

setTimeout(() => console.log("timer"), 50);
setImmediate(() => console.log("immediate"));
Promise.resolve().then(() => console.log("promise"));
process.nextTick(() => console.log("tick"));

console.log("end");
