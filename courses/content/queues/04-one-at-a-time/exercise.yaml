kind: code
title: One at a time
topic: await
difficulty: 2
entry: deploy.js
files: {deploy.js: read-only}
checks:
  - same: output
    weight: 3
    says: Each step starts when the one before it is done, and success is reported last.
  - before: [done create table, database is up to date]
    says: "`migrate` waits for the steps that it starts."
    misconception: foreach-waits
hints:
  - The `await` pauses only the arrow function that it is in. What does `forEach` do with that function's promise?
  - The `await` has to be in `migrate` itself, so that it pauses the loop over the steps.
  - Replace `forEach` with `for (const step of steps)`, and await `apply(step)` in its body.
wrong:
  pauses-long-enough:
    why: A pause is a guess at when the step is done.
    told: "the database sits idle"
  awaits-foreach:
    why: "`forEach` returns `undefined`, so awaiting it waits for no step."
    told: comes before the line “done create table”
    misconception: foreach-waits
  all-at-once:
    why: "`Promise.all` waits for the steps, but `map` has started them all."
    told: but your code prints “start add column”
  printed-by-hand:
    why: The deployment has to print the steps.
    told: for the exercise's own code to print
