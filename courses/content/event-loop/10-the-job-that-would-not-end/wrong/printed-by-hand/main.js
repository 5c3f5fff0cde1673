console.log('slow: timed out');
console.log('quick: finished');
console.log('lost: timed out');
console.log('lost: had beats');
process.exit();
