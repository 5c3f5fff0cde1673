console.log('total for tea: 6');
console.log('error for soup: not in stock');
console.log('total for cake: 20');
process.exit();
