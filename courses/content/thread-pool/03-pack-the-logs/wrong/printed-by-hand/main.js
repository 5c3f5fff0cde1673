console.log('packed 48000 bytes');
console.log('packed 320 bytes');
process.exit();
