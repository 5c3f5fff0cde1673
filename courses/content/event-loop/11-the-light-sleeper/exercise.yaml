kind: predict-output
title: The light sleeper
topic: event-loop
difficulty: 5
hints:
  - An unref'd immediate runs in any check phase that the loop reaches. It does not stop poll from sleeping first.
  - So there is one sweep for each turn. List what ends each turn's sleep, and remember that check comes before timers.
  - Turn 1 does not sleep. Turns 2 and 3 sleep until 200 and 400 ms. Turn 4 does not sleep, and has two immediates. Is there a fifth?
wrong:
  sweeps-at-once.txt:
    why: It takes an unref'd immediate to keep poll awake.
    told: does not keep the loop awake
  never-sweeps.txt:
    why: It takes an unref'd immediate never to run.
    told: still runs whenever the loop turns
  timer-first.txt:
    why: It runs the timer that woke the loop before the check phase.
    told: reaches the check phase first
