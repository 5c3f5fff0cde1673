kind: quiz
title: Five ways to wait
topic: starvation
difficulty: 4
hints:
  - For each function, ask first whether the loop ever turns. If it does, the timer runs.
  - Then ask what each step leaves behind. It may be a frame on the stack, a promise that is still pending, or nothing.
  - D returns the next step's promise and C does not. E calls itself before it gets to its `await`.
questions:
  - ask: What becomes of the process with each function?
    weight: 3
    match:
      - text: A
        match: It hangs, with steady memory
        why: The tick queue never empties, and never holds more than one tick.
      - text: B
        match: The timer runs, and the wait ends
        why: Each immediate waits for a new turn, and each turn has a timers phase.
      - text: C
        match: It hangs, with steady memory
        why: The microtask queue never empties, and nothing refers to a step that is over.
      - text: D
        match: It hangs, and its memory grows
        why: Each promise waits for the next one, so none is ever settled or freed.
      - text: E
        match: The stack overflows
        why: An async function starts at once, and this one calls itself before it awaits anything.
  - ask: |
      The script calls `c()`, and on its next line `process.nextTick(first)`. Suppose that the tenth round of `c`'s loop also calls
      `process.nextTick(second)`. Which of the two ticks run?
    choose_one:
      - text: Only `first`
        right: true
        why: The drain starts with the ticks. Once it has gone on to the microtasks, it never comes back.
      - text: Both
        why: Node looks at the ticks again only when the microtask queue is empty.
        misconception: tick-always-first
      - text: Neither
        why: After a CommonJS script, the ticks run before the first microtask.
        misconception: promise-before-tick
      - text: Only `second`
        why: "`first` is waiting when the drain starts, and the drain starts with the ticks."
wrong:
  ticks-always-get-in.yaml:
    why: It lets a tick interrupt an endless chain of microtasks.
    told: only when the microtask queue is empty
    misconception: tick-always-first
