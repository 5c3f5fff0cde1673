kind: predict-output
title: Timeout or immediate
topic: timers
difficulty: 2
hints:
  - The file is read only after both of the first two lines are out. Either of them can be first, so just pick one.
  - "`afterRead` runs in the poll phase, and runs to its end. Which phase does the loop reach next: check or timers?"
  - Check follows poll directly, and that is where immediates run.
wrong:
  timeout-always-first.txt:
    why: After an I/O callback, the loop reaches the check phase before the timers.
    told: “second timeout” cannot come here
    misconception: immediate-fixed-order
