console.log('render page 1');
console.log('answer request 1');
console.log('render page 2');
console.log('answer request 2');
console.log('render page 3');
console.log('answer request 3');
console.log('export finished');
process.exit();
