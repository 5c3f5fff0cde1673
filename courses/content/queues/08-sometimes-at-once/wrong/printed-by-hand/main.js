console.log('seat <<seats>>: free, on a later turn');
console.log('seat <<seats>>: free, straight after the return');
console.log(`seat ${<<seats>> + 1}: no such seat, straight after the return`);
console.log('seat 0: no such seat, straight after the return');
console.log('queries: 1');
process.exit();
