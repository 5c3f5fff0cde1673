kind: all-outputs
title: What can happen?
topic: timers
difficulty: 3
hints:
  - Find the lines whose place is fixed first. A tick or a microtask runs straight after the callback that queued it.
  - A zero timeout is due after 1 ms. Does the main script guarantee that this millisecond has passed when the loop starts?
  - Immediates run in the order they were queued. Which of the two is queued first, whoever wins the race?
wrong:
  anything-goes.yaml:
    why: One race does not make every order possible.
    told: Node cannot print output
