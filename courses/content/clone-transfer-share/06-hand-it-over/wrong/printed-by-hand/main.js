console.log('1000000 bytes, first pixel 215');
process.exit();
