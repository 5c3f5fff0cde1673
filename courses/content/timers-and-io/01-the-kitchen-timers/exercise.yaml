kind: predict-output
title: The kitchen timers
topic: timers
difficulty: 1
lines: shuffled
parameters:
  ms:
    - {rice: 400, pasta: 100, sauce: 200, eggs: 200, toast: 500}
    - {rice: 300, pasta: 200, sauce: 200, eggs: 500, toast: 100}
    - {rice: 200, pasta: 300, sauce: 200, eggs: 100, toast: 400}
    - {rice: 500, pasta: 100, sauce: 300, eggs: 300, toast: 200}
    - {rice: 400, pasta: 300, sauce: 200, eggs: 200, toast: 100}
    - {rice: 300, pasta: 100, sauce: 400, eggs: 400, toast: 200}
    - {rice: 500, pasta: 200, sauce: 200, eggs: 100, toast: 300}
    - {rice: 200, pasta: 100, sauce: 300, eggs: 500, toast: 300}
hints:
  - "`setTimeout` returns at once. The script runs to its last line before any timer fires."
  - Write down when each timer is due. A delay counts from the moment of its own `setTimeout` call.
  - The sauce is due at <<ms.pasta>> + <<ms.sauce>> ms. Now sort the five dishes by time.
wrong:
  as-written.txt:
    why: Timers fire when they are due, whichever was set first.
    told: “rice” cannot come here
    misconception: timers-fifo
