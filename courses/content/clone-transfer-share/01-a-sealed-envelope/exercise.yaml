kind: predict-output
title: A sealed envelope
topic: transfer
difficulty: 1
parameters:
  dish: [soup, salad, curry, pasta, pie]
  drink: [tea, juice, water, cider]
  table: {from: 2, to: 9}
hints:
  - There is more than one order object in this run. When is each one made?
  - "`postMessage` copies the order during the call, with the array inside it. What the sender does next changes only its own."
  - The worker's copy has one item when it arrives, and gets the bread. The reply is a copy of that copy.
wrong:
  one-object.txt:
    why: The worker never has the main thread's object, only a copy of it.
    told: Line 1
