kind: predict-output
title: Photo finish
topic: promises
difficulty: 5
lines: shuffled
hints:
  - The `hop` lines are a ruler. Its steps are queued first, so each is the first line of its round.
  - Returning a promise from an async function queues a job that calls its `then`. Hearing back takes a hop more, once it is fulfilled.
  - Do not add up the costs for `layered`. In hop 1, `awaited` finishes *and* the outer function subscribes to it, so the two overlap.
wrong:
  await-costs-more.txt:
    why: It takes `return await` to be slower than `return`.
    told: “returned” cannot come here
  costs-add-up.txt:
    why: It adds the two hops of the outer function to the two of the inner one.
    told: “returned” cannot come here
