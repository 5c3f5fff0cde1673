kind: all-outputs
title: What can happen?
topic: timers
difficulty: 3
hints:
  - Find the lines whose place is fixed first. A tick or a microtask runs straight after the callback that queued it.
  - A zero timeout is due after 1 ms. Does the main script guarantee that this millisecond has passed when the loop starts?
  - Inside an immediate, a second immediate must wait for the next turn. The timers phase lies on the way there.
