kind: all-outputs
title: The flaky test
topic: choosing
difficulty: 3
ask_for: pairs
count: 8
env: {UV_THREADPOOL_SIZE: 1}
hints:
  - With one pool thread, the `stat` cannot start until the hash has ended. Which lines form a chain of cause and effect?
  - The deadline is in no such chain. A hash that usually takes 90 ms can take 75, or 130.
