setTimeout(() => console.log('tea is ready'), 300);
setTimeout(() => console.log('toast is ready'), 100);

console.log('lay the table');
