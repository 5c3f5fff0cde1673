kind: all-outputs
title: What the parent hears
topic: workers
difficulty: 3
ask_for: pairs
hints:
  - Every line is printed by the main thread. Ask of each pair whether one causes the other, or whether they travel in one queue.
  - Messages keep their order. `error` travels on a second channel, and nothing orders one channel against the other.
  - The main script ends before any event is handled, and `exit` comes after every other event of its worker.
