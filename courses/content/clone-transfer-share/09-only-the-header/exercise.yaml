kind: code
title: Only the header
topic: transfer
difficulty: 3
entry: upload.js
files: {upload.js: read-only, sniff.js: read-only}
parameters:
  start: [4, 8, 12]
  size: [16, 24, 32, 48]
checks:
  - same: output
    of: header*
    says: The worker gets the <<size>> bytes of the header.
  - same: output
    of: file*
    says: The caller's file is whole afterwards.
    misconception: transfer-keeps
  - max_bytes_copied: 1000
    weight: 2
    says: At most 1,000 bytes are copied.
    misconception: view-copies-slice
  - requires: Worker
    says: The worker reads the header.
hints:
  - "`subarray` copies nothing. It makes a window on the same memory. What does `postMessage` copy when it is given a window?"
  - The header needs a small ArrayBuffer of its own. On a Buffer, `slice` is another window, and a small `Buffer.from` is a window on Node's shared 8 KiB pool.
  - "`new Uint8Array(view)` copies just the view's bytes into a new buffer of just that size."
wrong:
  buffer-slice:
    why: A Buffer's `slice` is a view, like `subarray`.
    told: even for a small view
    misconception: view-copies-slice
  from-the-pool:
    why: A small `Buffer.from` is cut from an 8 KiB pool, and the whole pool is cloned.
    told: even for a small view
    misconception: view-copies-slice
  gives-the-file-away:
    why: Transferring the header's buffer takes the whole file from the caller.
    told: "prints “file: 0 bytes"
    misconception: transfer-keeps
