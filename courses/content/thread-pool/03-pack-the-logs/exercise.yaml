kind: code
title: Pack the logs
topic: thread-pool
difficulty: 2
entry: rotate.js
files: {rotate.js: hidden}
pool_size: 4
scenarios:
  - name: a long log and a short one
    env: {LINES: "3000,20"}
  - name: other logs
    hidden: true
    env: {LINES: "5,2000,300"}
checks:
  - same: output
    says: packAll gives each log's gzip at level 9, in the order of the logs.
  - requires: pool
    of: zlib
    says: The logs are compressed on the thread pool.
    weight: 2
  - forbids: "*Sync"
    says: No synchronous call holds up the loop.
    misconception: async-is-parallel
hints:
  - An `async` function does not move work anywhere. Which call does the compressing, and on which thread?
  - "`zlib.gzip` takes a callback, and `util.promisify` turns it into a function that returns a promise."
  - A short log can overtake a long one. `Promise.all` gives the results in the order you asked for them.
wrong:
  in-finishing-order:
    why: The short log is packed first, and takes the long one's place.
    told: your code prints “packed 320 bytes
  sync-in-a-promise:
    why: A promise's executor runs at once, on the main thread.
    told: Your code uses zlib.gzipSync
    misconception: async-is-parallel
  a-bigger-pool:
    why: The pool takes no work from JavaScript, so its size changes nothing.
    told: Your code uses zlib.gzipSync
  drops-the-level:
    why: Without its options, gzip uses level 6.
    told: at another level
  printed-by-hand:
    why: Nothing is compressed.
    told: never uses the thread pool
