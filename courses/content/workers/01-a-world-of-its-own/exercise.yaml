kind: predict-output
title: A world of its own
topic: workers
difficulty: 1
parameters:
  sold: {from: 2, to: 9}
  tens: {from: 1, to: 9}
hints:
  - Both threads run `main.js` from its first line. Keep two columns on paper, one for each thread's variables.
  - "`let sold = 0` runs once in each thread, and makes two variables. Each thread also has its own `globalThis`."
  - The only thing that reaches the worker is `workerData`, and the only thing that comes back is the message.
wrong:
  one-set-of-variables.txt:
    why: The worker's `sold` starts at 0, and its `globalThis` has no `shop`.
    told: Line 2
