kind: predict-output
title: Last one out
topic: lifetime
difficulty: 3
parameters:
  ms:
    - {metrics: 100, cache: 2000, backup: 300, runs: send metrics, dropped: trim the cache}
    - {metrics: 3000, cache: 150, backup: 350, runs: trim the cache, dropped: send metrics}
    - {metrics: 200, cache: 1500, backup: 400, runs: send metrics, dropped: trim the cache}
    - {metrics: 1000, cache: 50, backup: 250, runs: trim the cache, dropped: send metrics}
  unsent: [1, 2, 3, 4]
hints:
  - Only one of the three timers keeps the loop alive. An unref'd timer runs only if it falls due while the loop is still turning.
  - "`'beforeExit'` comes each time the loop runs out of work, and its listener can give the loop more."
  - Count the rounds. The listener also prints on the last one, when it finds nothing to send. After `'exit'`, no timer runs.
wrong:
  unref-cancels.txt:
    why: It takes an unref'd timer never to run.
    told: leaves out a line
  stays-for-all.txt:
    why: It takes the process to stay for an unref'd timer.
    told: does not print that line
