kind: code
title: Too late on line one
topic: thread-pool
difficulty: 4
env: {UV_THREADPOOL_SIZE: 1}
files: {app.mjs: read-only, settings.mjs: read-only, settings.json: read-only}
checks:
  - same: output
    says: The application starts, and prints its two lines.
  - same: pool-jobs
    says: The settings are read, the key derived and the disk checked, all on the pool.
  - max_pool_wait_ms: 10
    of: fs
    weight: 2
    says: No file call waits more than 10 ms for a thread.
hints:
  - The size is read when the first job is queued. Which call is the first, and when does it run?
  - A module's imports are all evaluated before its own first line, wherever they are written.
  - Load `app.mjs` only after the assignment has run, with `await import(...)`.
wrong:
  a-larger-number:
    why: The pool has started before the assignment runs, so the number is never read.
    told: waits
    misconception: pool-resizes
  sets-it-again:
    why: Setting the variable later, or waiting after it, changes nothing.
    told: waits
    misconception: pool-resizes
  imports-settings-first:
    why: One static import that uses the pool is enough to fix its size.
    told: waits
    misconception: pool-resizes
