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
    says: packAll gives each log's gzip, in the order of the logs.
  - same: pool-jobs
    says: Each log is compressed once, on the thread pool, at level 9.
    weight: 2
  - forbids: "*Sync"
    says: No synchronous call holds up the loop.
    misconception: async-is-parallel
hints:
  - An `async` function does not move work anywhere. Which call does the compressing, and on which thread?
  - "`zlib.gzip` takes a callback, and `util.promisify` turns it into a function that returns a promise."
  - A short log can overtake a long one. `Promise.all` gives the results in the order you asked for them.
