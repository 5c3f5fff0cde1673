console.log('flush the log');
console.log('close the log');
