kind: predict-output
title: Inside an ES module
topic: modules
difficulty: 3
hints:
  - Ticks go first only when a drain starts afresh. If a microtask is running, the rest of that queue goes first.
  - The top level of an ES module is run from a microtask, and so is the code after an `await`. An immediate's callback is not.
  - The pairs come in the order top, immediate, await. The tick wins only in the middle one, and `end of module` comes before the last.
wrong:
  as-in-commonjs.txt:
    why: It puts the tick first everywhere.
    told: The top level of an ES module counts as a microtask
    misconception: tick-always-first
  always-microtasks.txt:
    why: It takes the module's order to hold inside callbacks too.
    told: empties the nextTick queue before
    misconception: promise-before-tick
