kind: predict-output
title: One cook
topic: event-loop
difficulty: 2
parameters:
  oven:
    - {pie: 180, bread: 160, tart: 140, first: pie, second: bread, third: tart}
    - {pie: 170, bread: 400, tart: 80, first: pie, second: tart, third: bread}
    - {pie: 330, bread: 60, tart: 220, first: bread, second: pie, third: tart}
    - {pie: 500, bread: 130, tart: 110, first: bread, second: tart, third: pie}
    - {pie: 420, bread: 400, tart: 50, first: tart, second: pie, third: bread}
  cook: [Ada, Bo, Cy, Di]
hints:
  - Kneading holds the thread, so the three calls take turns. Baking is only a wait, so the three bakes overlap.
  - A timer counts from the moment it is set. The three are set at 100, 200 and 300 ms.
  - Add each baking time to its start, and sort. No timer can run before the script has printed its last line, even if it is due.
wrong:
  on-the-dot.txt:
    why: It lets a timer run before the script has ended.
    told: runs to its end before any callback
    misconception: timer-interrupts
  backwards.txt:
    why: The timers are out of order.
    told: Timers fire when they are due
