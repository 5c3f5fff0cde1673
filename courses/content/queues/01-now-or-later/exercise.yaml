kind: predict-output
title: Now or later
topic: promises
difficulty: 1
hints:
  - Find the lines that the script itself prints. The function that is given to `new Promise` is called at once.
  - Two callbacks are put off. One waits in the microtask queue, and the other for the loop's timers phase.
  - The script prints three lines. Node then empties the microtask queue before it looks at any timer.
wrong:
  executor-later.txt:
    why: It puts off the function that is given to `new Promise`.
    told: prints something else before it
    misconception: async-starts-later
  timer-first.txt:
    why: It serves the timer and the promise in the order they were set.
    told: a microtask goes first
    misconception: one-queue
