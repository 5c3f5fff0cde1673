function stall(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}

setTimeout(() => console.log("A"), 50);
setTimeout(() => console.log("B"), 100);
stall(100);

setTimeout(() => console.log("C"), 50);
stall(100);
