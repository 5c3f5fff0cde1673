kind: pool-timeline
title: Whose pool is it?
topic: workers
difficulty: 3
cores: 8
ask_for: [start]
env: {UV_THREADPOOL_SIZE: "3"}
parameters:
  old: [600, 900, 1_200]
  older: [1_000, 1_400]
  ada: [200, 700, 1_100]
  bob: [200, 500, 800]
hints:
  - The worker has its own loop and its own `process.env`. Does it have its own thread pool?
  - There are three threads for all five calls. The worker's hashes take two at about 22 ms, and the hash of `ada` takes the third at about 55 ms.
  - The hash of `bob` starts when the first of those three ends. The `stat` is behind it in the one queue, and starts when the next thread comes free.
