number: 3
title: Timers, immediates and I/O
summary: Tell the orders that Node guarantees from those that are a race, and write code that is right either way.
assignment:
  the-kitchen-timers: 1
  the-stale-suggestions: 2
  the-overlapping-poll: 3
  after-the-stall: 2
  the-false-timeout: 3
