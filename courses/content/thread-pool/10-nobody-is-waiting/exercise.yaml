kind: code
title: Nobody is waiting
topic: thread-pool
difficulty: 5
entry: rush.js
files: {rush.js: read-only, hash.js: read-only}
parameters:
  pool:
    - {threads: 3, limit: 2}
    - {threads: 4, limit: 3}
  rounds: [200_000, 225_000, 250_000]
pool_size: <<pool.threads>>
scenarios:
  - name: a rush
  - {name: another rush, hidden: true, env: {GONE: bo, LEAVING: ada di flo gus}}
checks:
  - same: output
    weight: 2
    says: Hashes start in order, <<pool.limit>> at a time, as soon as there is room. A user who gives up is rejected at once, and no hash is started for them.
  - same: pool-jobs
    of: crypto.pbkdf2
    says: The hashes that are needed run on the pool, at full strength.
  - max_pool_wait_ms: 10
    of: fs
    says: A file call never waits more than 10 ms for a thread.
hints:
  - Rejecting a promise takes no job out of the pool. Only a job that is still in a queue of your own can be dropped.
  - Keep an array of waiting sign-ins and a count of running hashes. When one ends, start the next whose signal is not aborted.
  - A user can leave while their hash is running. The promise rejects then, but the thread is still taken, so count down only when the hash itself ends.
wrong:
  frees-the-place-early:
    why: The abandoned hash still holds its thread, so the next one takes the thread that was meant to stay free.
    told: for a pool thread
  hashes-for-the-departed:
    why: The limit holds, but those who stay wait for hashes that nobody wants.
    told: "hashed for: ada, bo, cy, di, ed, flo"
  in-batches:
    why: A batch lasts as long as its slowest hash, and its other places stand empty meanwhile.
    told: "started before ada's ended"
  knows-who-leaves:
    why: Other users leave in another rush.
    told: hidden scenario
  rejects-at-its-turn:
    why: The user is told only when a place comes free, or not at all.
    told: "rejected at once"
