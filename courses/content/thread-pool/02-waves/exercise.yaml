kind: pool-timeline
title: Waves
topic: thread-pool
difficulty: 2
parameters:
  threads: [2, 3]
  weak: {from: 300000, to: 500000, step: 100000}
  strong: {from: 1100000, to: 1400000, step: 100000}
env: {UV_THREADPOOL_SIZE: <<threads>>}
ask_for: [place, callback]
hints:
  - All six calls are made at time 0, and wait in one queue in that order.
  - Keep the time at which each thread becomes free. The next job goes to the thread with the earliest.
  - A callback runs when its own job ends. It does not wait for the calls that were made before it.
