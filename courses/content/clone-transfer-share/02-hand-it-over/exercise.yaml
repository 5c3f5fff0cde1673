kind: code
title: Hand it over
topic: transfer
difficulty: 3
entry: camera.js
files: {camera.js: read-only}
scenarios:
  - name: a 1 MB frame
  - name: another frame
    hidden: true
    env: {BYTES: 300000, SHADE: 200}
checks:
  - same: output
    says: The frame comes back with its first pixel inverted.
  - requires: Worker
    says: A worker does the inverting.
  - max_bytes_copied: 10000
    weight: 2
    says: The frame is never copied, in either direction.
hints:
  - The frame crosses between threads twice.
  - The second argument of `postMessage` lists the buffers to move. It takes the ArrayBuffer, not the view.
  - "`slice` makes a copy, and moving a copy saves nothing."
