kind: code
title: The lost update
topic: races
difficulty: 4
entry: shop.js
files: {shop.js: read-only, store.js: read-only}
scenarios:
  - name: a quick store
  - name: a slow store
    hidden: true
    inputs:
      store.js: |
        const { setTimeout: sleep } = require('node:timers/promises');

        let stock = 5;

        exports.read = () => sleep(40, stock);
        exports.write = async (value) => {
          await sleep(40);
          stock = value;
        };
checks:
  - same: output
    says: Orders take effect in the order they were made, and a refusal holds up nobody.
  - same: output
    of: "sold and in stock*"
    says: The tickets sold and those in stock add up to the five that there were.
    misconception: one-thread-no-race
  - max_total_ms: 120
    scenarios: [a quick store]
    says: With the quick store, the shop is done within 120 ms.
hints:
  - All three orders call `store.read` before any of them writes. Reading again, or sooner, leaves a gap all the same.
  - An order must not start until the one before it is over. Keep a promise that stands for the last order in line.
  - Chain `take` on to that promise with `then`. Give the caller the result, but keep for the next order a promise that never rejects.
wrong:
  spaces-them-out:
    why: A gap that is long enough for a slow store wastes time with a quick one.
    told: "done within 120 ms"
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
