kind: code
title: The login rush
topic: services
difficulty: 2
files: {welcome.txt: read-only}
parameters:
  rounds: {from: 200000, to: 270000, step: 10000}
requests:
  - 200ms /login?password=tulip
  - 202ms /login?password=tulip
  - 210ms /health
checks:
  - same: responses
    says: Every request gets the same status and body as before.
  - same: work
    says: Each login still derives its key, at full strength.
  - max_latency_ms: 30
    of: /health
    weight: 2
    says: /health answers within 30 ms while people log in.
  - forbids: "*Sync"
    thread: main
    from_ms: 150
    says: Once the server has started up, its main thread makes no Sync call.
hints:
  - Two calls in the handler hold the thread. One is slow now, and one will be on the day when the disk is.
  - Wrapping a `Sync` call in a promise does not move it. `crypto.pbkdf2` does the same work on the thread pool.
  - Answer from the callback of `pbkdf2`. The file never changes, so you can read it once, at the top of the script.
wrong:
  async-wrapper:
    why: The Sync call runs on the main thread, whatever function it is in.
    told: holds the loop with crypto.pbkdf2Sync
    misconception: async-is-parallel
  fewer-rounds:
    why: It is fast because the hash is weak.
    told: should complete
  still-reads:
    why: The hash has moved, but each login still waits for the disk on the main thread.
    told: uses fs.readFileSync
