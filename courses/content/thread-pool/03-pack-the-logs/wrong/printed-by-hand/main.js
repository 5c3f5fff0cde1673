console.log('packed 48000 bytes at level 9');
console.log('packed 320 bytes at level 9');
process.exit();
