kind: predict-output
title: The sleeping watchdog
topic: timers
difficulty: 2
hints:
  - Which thread would run the timers' callbacks, and what is that thread doing after 20 ms?
  - A timer that is due has not fired yet. Until its callback starts, it can still be cleared.
  - The script prints three lines before the loop gets its first turn. By then only one timer is left.
wrong:
  on-the-dot.txt:
    why: A timer cannot break into the running script.
    told: “still working” cannot come here
    misconception: timer-interrupts
  too-late-to-clear.txt:
    why: An overdue timer can be cleared, as long as it has not run.
    told: “too slow”
