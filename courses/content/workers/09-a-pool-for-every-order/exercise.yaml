kind: code
title: A pool for every order
topic: workers
difficulty: 3
entry: depot.js
files: {depot.js: read-only, route.js: read-only}
cores: 2
checks:
  - same: output
    says: Every order gets its route, and a bad one rejects with the task's error.
  - max_workers: 1
    weight: 2
    says: One worker thread serves all the orders.
  - max_loop_block_ms: 100
    says: The routes are not worked out on the main thread.
hints:
  - Count the calls of `new Piscina`. Each makes a pool with threads of its own.
  - A pool is meant to outlive its tasks. Make it once, when the module loads, and only call `run` in `plan`.
  - Move `new Piscina` to the top of the file, with `maxThreads` set to 1, and drop the `destroy`. Idle Piscina threads do not keep the process alive.
wrong:
  destroyed-after-the-first:
    why: The pool is shared now, but its thread is still destroyed after each order.
    told: starts 2 workers
  on-the-main-thread:
    why: Calling the task's function directly blocks the loop.
    told: The loop is blocked
