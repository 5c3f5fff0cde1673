const { pbkdf2 } = require("node:crypto");
const { readFile } = require("node:fs");

readFile(__filename, () => console.log("file read"));

pbkdf2("secret", "salt", 400_000, 32, "sha256", () => {
  console.log("hashed");
});
