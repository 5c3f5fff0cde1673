kind: all-outputs
title: Take a number
topic: shared-memory
difficulty: 3
count: 8
parameters:
  first: [10, 20, 30, 40, 50, 60]
hints:
  - "`next[0]++` is two steps, a read and then a write. The other thread can run between them, for as long as it likes."
  - There are six steps in all. The main thread's four keep their order, and so do the worker's two. Try the ways of merging them.
  - A write always stores one more than that thread last read. So a late write can even put the counter back.
