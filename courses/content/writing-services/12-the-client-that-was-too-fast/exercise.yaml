kind: code
title: The client that was too fast
topic: services
difficulty: 5
entry: clients.js
files: {clients.js: hidden}
scenarios:
  - {name: a fast client, env: {CLIENT: fast}}
  - {name: a client that pauses, env: {CLIENT: pauses}}
  - {name: a client that pauses and then leaves, env: {CLIENT: pauses leaves}}
  - {name: another client that leaves, hidden: true, env: {CLIENT: fast leaves}}
checks:
  - same: output
    scenarios: [a fast client, a client that pauses]
    says: A client that stays gets every row, in order, and then the end.
  - max_loop_block_ms: 60
    says: The loop is never blocked for more than 60 ms.
  - max_bytes_buffered: 400000
    misconception: write-always-ok
    says: At most 400 kB wait in streams at one time.
  - same: output
    scenarios: [a client that pauses and then leaves, another client that leaves]
    says: When the client leaves, the export stops and its promise settles.
hints:
  - The fast client takes each chunk before `write` returns. What does `write` return then, and when does the loop get a turn?
  - Waiting for `drain` and giving way to the loop are two duties. Neither does the other's job.
  - A destroyed stream emits `close` once, and never `drain`. It can do so while you wait for either thing.
  - "`pipeline` deals with `drain` and `close`. Give it an async generator that awaits an immediate between rows."
wrong:
  only-pipeline:
    why: With a client that never pushes back, pipeline never leaves the current callback.
    told: The loop is blocked
  only-gives-way:
    why: One row in each turn is still far faster than a client that has paused.
    told: bytes wait in streams
    misconception: write-always-ok
  waits-for-ever:
    why: A client that has left never causes a drain.
    told: never settles
  misses-the-close:
    why: The stream can close during the immediate, before anything listens for that.
    told: hidden scenario
