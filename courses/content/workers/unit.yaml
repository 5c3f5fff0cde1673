number: 5
title: Workers
summary: Move computation to worker threads, see them through every way of ending, and keep them in a pool.
assignment:
  a-world-of-its-own: 1
  three-endings: 1
  the-missing-discount: 2
  whose-pool-is-it: 2
  always-an-answer: 3
  still-in-the-way: 3
