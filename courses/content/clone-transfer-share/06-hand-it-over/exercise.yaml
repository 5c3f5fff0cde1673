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
  - Pass `[frame.buffer]` as the transfer list, in `main.js` and again in `filter.js`.
wrong:
  one-way:
    why: The frame is moved to the worker, but copied on its way back.
    told: filter.js
  moves-a-copy:
    why: "`slice` copies the frame before the copy is moved."
    told: Moving a copy saves nothing
  lists-the-view:
    why: The transfer list takes the ArrayBuffer, not a view of it.
    told: invalid value in transferList
  measures-it-afterwards:
    why: The frame has length 0 once it has been transferred.
    told: prints “0 bytes
  printed-by-hand:
    why: The camera's line must be printed by the camera.
    told: for the exercise's own code to print
