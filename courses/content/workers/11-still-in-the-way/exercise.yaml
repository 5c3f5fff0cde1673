kind: code
title: Still in the way
topic: workers
difficulty: 4
entry: site.js
files: {site.js: read-only}
pool_size: 2
parameters:
  rounds: {from: 100000, to: 130000, step: 6000}
checks:
  - same: output
    says: The keys are right, and in the order of the passwords.
  - same: work
    says: Each password is hashed once, with <<rounds>> rounds.
  - max_pool_wait_ms: 2
    of: fs
    weight: 2
    says: No file call waits more than 2 ms for a pool thread.
  - max_total_ms: 350
    says: The import is not put off, so the program ends within 350 ms.
hints:
  - The callback of `pbkdf2` runs in the worker. On which thread does the hashing itself run?
  - A process has one thread pool, and two hashes fill this one. Meanwhile the worker's own thread does nothing.
  - Blocking is what a worker is for. `pbkdf2Sync` hashes on the thread that calls it, and never touches the pool.
wrong:
  a-pool-of-its-own:
    why: A worker cannot have a thread pool of its own, whatever its env says.
    told: for a pool thread
    misconception: pool-per-worker
  two-at-a-time:
    why: Two hashes at a time still fill a pool of two.
    told: for a pool thread
    misconception: pool-per-worker
  fewer-rounds:
    why: Weaker hashes are other hashes.
    told: Line 1 of the output
  after-closing-time:
    why: It waits for the visitors to leave, and then fills the pool as before.
    told: It takes
