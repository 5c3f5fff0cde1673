kind: predict-output
title: After the stall
topic: timers
difficulty: 5
lines: shuffled
parameters:
  ttl:
    - {ada: 80, bo: 160, cy: 80, di: 160, ed: 100, short: ada, long: bo, late_short: cy, late_long: di}
    - {ada: 160, bo: 80, cy: 160, di: 80, ed: 100, short: bo, long: ada, late_short: di, late_long: cy}
    - {ada: 80, bo: 160, cy: 160, di: 80, ed: 100, short: ada, long: bo, late_short: di, late_long: cy}
    - {ada: 160, bo: 80, cy: 80, di: 160, ed: 100, short: bo, long: ada, late_short: cy, late_long: di}
hints:
  - When the loop starts, five timers are overdue and one is not. Node does not sort the five by due time.
  - Node keeps one list for each delay. Write out the three lists, and when the first timer of each is due.
  - The list whose first timer is due earliest runs every timer in it that is due, before the next list gets a turn. A timer that is not due waits for a later turn.
wrong:
  by-due-time.txt:
    why: On a late loop, a list runs all its due timers before the next list starts.
    told: does not sort its overdue timers
  whole-lists.txt:
    why: A list stops at the first timer that is not due.
    told: “flo” cannot come here
