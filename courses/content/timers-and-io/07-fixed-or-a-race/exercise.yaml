kind: all-outputs
title: Fixed or a race?
topic: timers
difficulty: 3
ask_for: pairs
hints:
  - An order is fixed if one line causes the other, or if the order of the phases forces it. Being quicker is not enough.
  - "`stat` needs one trip to the pool, and may be back for the first poll phase. `readFile` needs four, and a turn for each."
  - "`banner` is printed in the first turn's check phase. Which file call can be over by then? And which phase follows the one that `config read` is printed in?"
wrong:
  all-races.yaml:
    why: Causes and phases fix some of the orders.
    told: is wrong
