kind: pool-timeline
title: The back of the queue
topic: thread-pool
difficulty: 5
parameters:
  hash:
    - {rounds: 310_000, ms: 40}
    - {rounds: 387_000, ms: 50}
    - {rounds: 465_000, ms: 60}
    - {rounds: 542_000, ms: 70}
env: {UV_THREADPOOL_SIZE: 1}
of: fs
ask_for: [start, callback]
hints:
  - Only one hash is ahead of the file calls at first. But are they over when they have had their turn?
  - "`stat` is one trip. `writeFile` is three: open, write, close. `readFile` is four. A call asks for its next trip only when the loop has collected the last."
  - The loop collects jobs in the order they ended. So the next hash is queued before any second trip is, and each round of trips waits for a whole hash.
wrong:
  one-wait-each.yaml:
    why: Each trip queues anew, behind the next hash.
    told: It has to wait in the queue
