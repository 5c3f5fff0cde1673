console.log('command delivered: started, done');
console.log('command delivered: slow network');
process.exit();
