setTimeout(() => console.log('timer'), 50);

// Stands for 200 ms of computing.
const end = Date.now() + 200;
while (Date.now() < end);

console.log('done computing');
