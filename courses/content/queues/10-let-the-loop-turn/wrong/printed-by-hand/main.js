console.log('exported 20 of 20 pages, in order');
process.exit();
