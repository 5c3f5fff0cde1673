console.log('asked 4 before the first answer');
console.log('prices [12,<<flat>>,9,20]');
console.log('prices []');
process.exit();
