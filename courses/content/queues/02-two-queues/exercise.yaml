kind: predict-output
title: Two queues
topic: ticks
difficulty: 2
hints:
  - Keep two lists, one of ticks and one of microtasks. What is in each when the script ends?
  - Node starts with the ticks, and stays with a queue until it is empty. New callbacks join at the back.
  - Both of the first ticks run before any microtask. The tick that `promise A` queues waits until no microtask is left.
wrong:
  promise-first.txt:
    why: It starts with the promise, which was queued first.
    told: empties the nextTick queue before
    misconception: promise-before-tick
  tick-jumps-in.txt:
    why: It lets a new tick interrupt the microtask queue.
    told: Once Node is running microtasks
    misconception: tick-always-first
