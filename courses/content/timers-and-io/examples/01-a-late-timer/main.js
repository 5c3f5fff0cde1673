setTimeout(() => console.log("timer"), 10);

const end = Date.now() + 100;
while (Date.now() < end);

console.log("script done");
