require('./main.js');

// The rest of the application takes a while to load.
const end = Date.now() + 150;
while (Date.now() < end);
