kind: predict-output
title: A count in each
topic: choosing
difficulty: 2
parameters:
  start: [10, 20, 30]
  step: [2, 3, 4]
hints:
  - "`cluster.fork()` starts a new process, which runs this file from its first line. Does it ever run the line that adds 100?"
  - There are three variables called `visits`, one in each process. Follow each on its own.
wrong:
  starts-from-the-primary.txt:
    why: It starts each worker from the primary's value, as if its memory were handed down.
    told: Line 1 is the first impossible one
