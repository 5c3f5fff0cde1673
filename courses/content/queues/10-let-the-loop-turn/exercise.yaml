kind: code
title: Let the loop turn
topic: starvation
difficulty: 4
entry: server.js
files: {server.js: read-only}
checks:
  - same: output
    of: "exported*"
    says: Every page is rendered once, in order, before the promise is fulfilled.
  - max_loop_block_ms: 50
    says: The loop is never held for more than 50 ms.
hints:
  - "`await null` queues a microtask. When does the loop get to turn, if each microtask queues the next?"
  - Ticks are no better. Between pages, wait for something that only the loop can deliver, and set it only when the page before is done.
  - In place of `null`, await `new Promise((resolve) => setImmediate(resolve))`.
wrong:
  a-promise-for-each:
    why: Promises run their callbacks on the same thread, all in one drain.
    told: let no timer or I/O in
    misconception: async-is-parallel
  ticks-starve-too:
    why: A chain of ticks runs to its end before the loop goes on.
    told: let no timer or I/O in
    misconception: tick-next-turn
  all-immediates-at-once:
    why: Immediates that are set together all run in one check phase.
    told: The loop is blocked for
  does-not-wait:
    why: The loop turns, but the promise is fulfilled before the pages are done.
    told: exported 1 of 20 pages
  printed-by-hand:
    why: The server has to print the result.
    told: for the exercise's own code to print
