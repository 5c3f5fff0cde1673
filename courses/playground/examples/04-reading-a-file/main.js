const fs = require("node:fs");

fs.readFile(__filename, () => {
  console.log("file read");
  setTimeout(() => console.log("timer"), 0);
  setImmediate(() => console.log("immediate"));
});

console.log("asked for the file");
