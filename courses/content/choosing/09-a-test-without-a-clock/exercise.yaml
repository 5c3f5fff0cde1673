kind: code
title: A test without a clock
topic: choosing
difficulty: 4
entry: runner.js
env: {UV_THREADPOOL_SIZE: 1}
files: {runner.js: read-only}
scenarios:
  - {name: an idle process, env: {STORES: "right,swapped,tooSoon,cached"}}
  - {name: a busy pool, env: {STORES: rightButSlow}}
  - {name: another order, hidden: true, env: {STORES: "tooSoon,cached,right,right,swapped"}}
checks:
  - same: output
    says: The test passes every right store, however slow, and fails every broken one.
  - max_total_ms: 100
    scenarios: [an idle process]
    says: With quick stores, the whole run ends within 100 ms.
hints:
  - No delay is both long enough for a busy pool and short enough for a quick run. What tells you that the save is over?
  - Wait for a promise that the callback resolves. But code after that `await` runs later than the callback, and more may have happened by then.
  - Push a word onto one list when `save` returns, in the listener and in the callback. Await the callback, then compare the list.
wrong:
  a-longer-sleep:
    why: It passes for now, and makes every run slow.
    told: It takes
  looks-too-late:
    why: By the time the await resumes, a late event has been emitted as well.
    told: "swapped: passed"
  misses-a-sync-callback:
    why: It never checks that save had returned.
    told: "tooSoon: passed"
