setInterval(() => console.log('beat'), 200).unref();
setTimeout(() => console.log('upload done'), 500);

process.on('beforeExit', () => console.log('nothing left to do'));
process.on('exit', () => console.log('exit'));
