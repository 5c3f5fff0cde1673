console.log('listening');
console.log('ready');
console.log('first turn of the loop');
