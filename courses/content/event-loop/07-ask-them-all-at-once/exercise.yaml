kind: code
title: Ask them all at once
topic: callbacks
difficulty: 3
entry: checkout.js
files: {checkout.js: read-only}
parameters:
  flat: {from: 40, to: 95, step: 5}
scenarios:
  - name: an ordinary day
  - {name: another day, hidden: true, env: {RAIL_MS: 240}}
checks:
  - same: output
    of: "prices*"
    says: "`done` is called once, as soon as all have answered, with each carrier's price in its place and <<flat>> for one that fails."
  - same: output
    of: "asked*"
    says: Every carrier is asked once, before any has answered.
hints:
  - "`ask` returns at once, so a plain loop can start all the questions. The hard part is knowing when the last answer is in."
  - Answers come in any order. Store each one at its carrier's index, and do not rely on the array's length.
  - Count the answers that are still missing, and call `done` when that reaches 0. With no carriers, it is 0 from the start.
wrong:
  pauses-long-enough:
    why: A pause is a guess at when the last answer comes.
    told: "but late"
  in-order-of-arrival:
    why: Pushing puts the fastest carrier first.
    told: "should be “prices [12,<<flat>>,9,20]”"
  last-asked-is-last:
    why: The last carrier to be asked is not the last to answer.
    told: "prints “prices [null,null,null,20]”"
  nobody-to-ask:
    why: With no carriers, no callback ever gets to call `done`.
    told: "should be “prices []”"
  still-in-turn:
    why: The prices are right, but the waits do not overlap.
    told: asked 1 before the first answer
  printed-by-hand:
    why: The checkout has to print the results.
    told: for the exercise's own code to print
