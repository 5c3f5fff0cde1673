kind: code
title: Settle the race
topic: timers
difficulty: 2
files: {slow-start.js: read-only}
scenarios:
  - name: by itself
  - {name: a slow start, entry: slow-start.js}
checks:
  - same: phases
    says: The log is always flushed from an immediate, and then closed from a timer.
  - max_total_ms: 100
    scenarios: [by itself]
    says: By itself, the script ends within 100 ms.
hints:
  - A longer delay makes the wrong order less likely. What would make it impossible?
  - A timer cannot fire before it has been set.
  - Set the timer inside the immediate's callback.
wrong:
  one-millisecond-is-zero:
    why: A delay of 0 is already 1 ms, so the race is the same.
    told: Your code has a race
    misconception: immediate-fixed-order
  a-safe-margin:
    why: A slow start uses up the margin, and the timer is due when the loop begins.
    told: a slow start
  flush-from-a-tick:
    why: The order is certain, but the flush no longer runs from an immediate.
    told: It should be printed under
  printed-by-hand:
    why: Neither line comes from a callback.
    told: It should be printed under
