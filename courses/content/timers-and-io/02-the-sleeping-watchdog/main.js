function buildReport() {
  const end = Date.now() + 150;
  while (Date.now() < end); // stands for 150 ms of computing
  console.log('report built');
}

setTimeout(() => console.log('still working'), 20);
const watchdog = setTimeout(() => console.log('too slow'), 100);

console.log('building');
buildReport();

clearTimeout(watchdog);
console.log('watchdog cleared');
