kind: predict-output
title: Taking turns
topic: await
difficulty: 3
hints:
  - Each function runs during the script, as far as its first `await`. Then the script goes on to its next line.
  - After the script comes the tick. Then the two functions take turns, as each `await` goes to the back of the microtask queue.
  - A `then` is queued only when its function returns. `boil` returns after `chop` has queued its last step.
wrong:
  await-holds-everything.txt:
    why: It lets `chop` finish before the script goes on.
    told: The main script has more to print
    misconception: await-blocks
  then-at-once.txt:
    why: It runs a `then` the moment its function returns, and not from the back of the queue.
    told: first in, first out
