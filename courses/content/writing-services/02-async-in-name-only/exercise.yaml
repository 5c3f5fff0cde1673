kind: predict-output
title: Async in name only
topic: services
difficulty: 1
lines: shuffled
hints:
  - Is there anything in `render` that gives the thread back before the function ends?
  - The script runs to its end first, both renders included. Then come the promise callbacks, and only then the loop.
wrong:
  in-the-background.txt:
    why: It expects the renders to run beside the script and the timer.
    told: Line 2 is the first impossible one
  timer-on-time.txt:
    why: It expects the timer to fire at 10 ms, in the middle of a render.
    told: “health check answered” cannot come here
    misconception: timer-interrupts
