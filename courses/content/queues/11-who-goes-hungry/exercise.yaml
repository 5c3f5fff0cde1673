kind: predict-output
title: Who goes hungry?
topic: starvation
difficulty: 4
parameters:
  mails: {from: 11, to: 19}
  photos: {from: 21, to: 29}
  files: {from: 4, to: 9}
hints:
  - Each chain has only one step in its queue at a time. A report that is already in the *same* queue gets in after one step.
  - A report in a *different* queue waits until the chain's queue is empty. That holds for a tick that a microtask queues, too.
  - The order is tick, microtask, late tick, immediate, exit. Every number is 0, 1 or its chain's total.
wrong:
  queues-take-turns.txt:
    why: It lets the microtask in before the chain of ticks has ended.
    told: “microtask 1 1 0” cannot come here
  tick-cuts-in.txt:
    why: It lets the late tick interrupt the chain of microtasks.
    told: “late tick <<mails>> 3 0” cannot come here
  immediates-starve.txt:
    why: It lets the chain of immediates run to its end in one phase.
    told: Line 4 is the first impossible one
