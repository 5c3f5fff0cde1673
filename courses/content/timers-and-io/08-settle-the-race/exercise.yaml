kind: code
title: Settle the race
topic: timers
checks:
  - same: phases
