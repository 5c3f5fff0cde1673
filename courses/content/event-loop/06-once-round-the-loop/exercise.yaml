kind: predict-output
title: Once round the loop
topic: event-loop
difficulty: 3
lines: shuffled
hints:
  - A new connection is I/O. In which phase does its callback run?
  - That callback runs to its end first. It leaves work for three different phases.
  - After poll come check, close and timers, in that order.
wrong:
  as-written.txt:
    why: It takes the loop for one queue, served in the order of the calls.
    told: reaches the check phase first
  close-at-once.txt:
    why: It takes `destroy` to call the close listener itself.
    told: is printed by a close callback
