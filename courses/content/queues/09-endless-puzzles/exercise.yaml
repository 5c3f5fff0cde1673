kind: predict-output
title: Endless puzzles
topic: queues
difficulty: 3
generated: true
lines: shuffled
hints:
  - Run the main script in your head first. Write down what it prints, and what it puts in each queue.
  - After the script, and after every callback, empty the tick queue and then the microtask queue. In an ES module, the script itself is a microtask.
  - Only then take a timer that is due or an immediate, one at a time.
