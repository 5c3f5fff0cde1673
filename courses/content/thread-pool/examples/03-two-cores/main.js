const { pbkdf2 } = require("node:crypto");

for (let user = 0; user < 4; user++) {
  pbkdf2("secret", "salt", 400_000, 32, "sha256", () => {
    console.log("hashed");
  });
}
