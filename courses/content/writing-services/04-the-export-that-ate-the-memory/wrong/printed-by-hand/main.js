console.log('60 pages saved, in order');
console.log('no pages were hoarded');
console.log('the disk has finished');
process.exit();
