kind: predict-output
title: Three endings
topic: workers
difficulty: 2
parameters:
  code: {from: 2, to: 9}
  order:
    - {a: quit, b: crash, c: listen}
    - {a: quit, b: listen, c: crash}
    - {a: crash, b: quit, c: listen}
    - {a: crash, b: listen, c: quit}
    - {a: listen, b: quit, c: crash}
    - {a: listen, b: crash, c: quit}
hints:
  - The workers run one after another, so take each by itself. Which of its three listeners run? `exit` is always the last.
  - In a worker, `process.exit` ends only that thread. An uncaught error becomes the parent's `error` event.
  - A worker that crashes, and one that is terminated while it runs, both exit with code 1. A terminated worker runs no more of its code, not even an `exit` listener.
wrong:
  exit-ends-the-process.txt:
    why: In a worker, `process.exit` ends that thread and nothing else.
    told: Line
