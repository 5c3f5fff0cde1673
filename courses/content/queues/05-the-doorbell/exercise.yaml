kind: predict-output
title: The doorbell
topic: ticks
difficulty: 3
parameters:
  how:
    - {open: queueMicrotask, wave: process.nextTick, first: wave to, second: open for}
    - {open: process.nextTick, wave: queueMicrotask, first: open for, second: wave to}
  guest:
    - {a: Ana, b: Ben}
    - {a: Ben, b: Ana}
    - {a: Kim, b: Lou}
    - {a: Lou, b: Kim}
hints:
  - "`emit` is an ordinary call. It runs both listeners, one after the other, and then returns."
  - Node drains the two queues after the script and after each immediate, but not between listeners.
  - After the kettle, each guest has four lines together. Two are printed by the immediate itself, then one by a tick and one by a microtask.
wrong:
  kettle-next-turn.txt:
    why: It leaves the script's tick until the loop has turned.
    told: a nextTick callback goes first
    misconception: tick-next-turn
  listeners-later.txt:
    why: It lets `emit` return before its listeners have run.
    told: prints something else before it
    misconception: emit-is-async
  both-guests-first.txt:
    why: It drains the queues only at the end of the check phase.
    told: after every single callback
    misconception: drain-per-phase
