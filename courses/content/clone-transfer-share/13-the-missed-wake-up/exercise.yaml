kind: code
title: The missed wake-up
topic: shared-memory
difficulty: 5
entry: build.js
files: {build.js: read-only, dictionary.js: read-only}
checks:
  - same: output
    says: However the threads interleave, each call returns its own answer without running into the timeout.
  - requires: Atomics.wait
    says: The main thread sleeps in Atomics.wait while it waits.
hints:
  - "`Atomics.notify` wakes the threads that are asleep at that moment, and leaves no trace. What if the worker answers before the main thread has gone to sleep?"
  - Record the answer in the cell, so that `Atomics.wait` returns at once if it comes too late. Then think about the next call. What does the cell hold, and which call can a slow `notify` wake?
  - Let the worker post, add 1 to the cell, and notify. Let the main thread wait in a loop, for as long as the cell holds the count from before its request.
wrong:
  never-reset:
    why: The flag is still set from the first answer, so the second call does not wait.
    told: crashed
  one-wait:
    why: One answer's `notify` can come so late that it wakes the next call.
    told: Your code has a race
  rings-before-posting:
    why: The main thread can wake and look in the port before the answer is there.
    told: crashed
