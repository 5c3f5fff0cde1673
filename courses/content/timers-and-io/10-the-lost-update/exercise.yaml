kind: code
title: The lost update
topic: races
entry: shop.js
files: {shop.js: read-only, store.js: read-only}
checks:
  - same: output
  - same: phases
