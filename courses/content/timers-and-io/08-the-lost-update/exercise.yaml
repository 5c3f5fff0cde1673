kind: code
title: The lost update
topic: races
difficulty: 4
entry: shop.js
files: {shop.js: read-only, store.js: read-only}
checks:
  - same: output
    says: Orders take effect in the order they were made, and a refusal holds up nobody.
  - same: output
    of: "sold and in stock*"
    says: The tickets sold and those in stock add up to the five that there were.
    misconception: one-thread-no-race
hints:
  - All three orders call `store.read` before any of them writes. Reading again, or sooner, leaves a gap all the same.
  - An order must not start until the one before it is over. Keep a promise that stands for the last order in line.
  - Chain `take` on to that promise with `then`. Give the caller the result, but keep for the next order a promise that never rejects.
wrong:
  checks-twice:
    why: There is still an await between the last read and the write, and other orders run during it.
    told: "sold and in stock: 5"
    misconception: one-thread-no-race
  refusal-jams-the-queue:
    why: The rejection travels down the chain, so every later order gets the same error.
    told: "your code prints “order 3: only 2 left”"
  printed-by-hand:
    why: The lines must come from the shop.
    told: for the exercise's own code to print
