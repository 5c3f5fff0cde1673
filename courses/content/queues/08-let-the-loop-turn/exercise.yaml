kind: code
title: Let the loop turn
topic: starvation
entry: server.js
files: {server.js: hidden}
checks:
  - same: phases
