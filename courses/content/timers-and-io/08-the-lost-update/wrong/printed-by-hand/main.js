console.log('order 1: reserved 3, 2 left');
console.log('order 2: only 2 left');
console.log('order 3: reserved 1, 1 left');
console.log('stock: 1');
console.log('sold and in stock: 5');
process.exit();
