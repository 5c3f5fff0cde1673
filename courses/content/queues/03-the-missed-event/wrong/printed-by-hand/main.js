console.log('listening');
console.log('ready');
setImmediate(() => {
  console.log('first turn of the loop');
  process.exit();
});

// So that app.js stops before it prints.
process.on('uncaughtException', () => {});
