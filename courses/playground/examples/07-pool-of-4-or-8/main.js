const { pbkdf2 } = require("node:crypto");
const { stat } = require("node:fs");

for (let user = 0; user < 6; user++) {
  pbkdf2("secret", "salt", 200_000, 64, "sha512", () => {
    console.log("hashed");
  });
}

stat(__filename, () => console.log("file checked"));
