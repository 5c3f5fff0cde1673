const fib = require("./fib.js");

const heart = setInterval(() => console.log("beat"), 50);
setTimeout(() => clearInterval(heart), 330);

setTimeout(() => console.log(fib(37)), 75);
