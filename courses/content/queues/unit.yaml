number: 2
title: Ticks, promises and await
summary: Predict the order of ticks, promise callbacks and awaits in either kind of module, and keep them from starving the loop.
assignment:
  the-doorbell: 1
  sometimes-at-once: 2
  endless-puzzles: 1
  who-goes-hungry: 1
  one-query-for-all: 3
