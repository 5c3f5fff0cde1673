kind: predict-output
title: Wash day
topic: callbacks
difficulty: 1
lines: shuffled
hints:
  - "`setTimeout` does not wait. It takes note of its callback and returns, and the script goes on."
  - "`forEach` calls its callback straight away, so those lines belong to the script."
  - Put the script's three lines first, from top to bottom. Then ask which timer is due sooner.
wrong:
  top-to-bottom.txt:
    why: It reads `setTimeout` as a pause.
    told: runs to its end before any callback
  timers-as-written.txt:
    why: The timer that was set first is due last.
    told: Timers fire when they are due
    misconception: timers-fifo
