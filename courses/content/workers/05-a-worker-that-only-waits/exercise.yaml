kind: code
title: A worker that only waits
topic: workers
difficulty: 2
entry: page.js
files: {page.js: read-only, stock.js: read-only}
parameters:
  call: [countStock, checkShelf, askWarehouse, lookUpStock, fetchCount, queryDepot]
scenarios:
  - name: twelve items
    env: {ITEMS: tent stove map compass rope mat torch boots hat flask axe pan}
  - name: another warehouse
    hidden: true
    env: {ITEMS: lantern tent cup}
    inputs:
      stock.js: |
        const { setTimeout: sleep } = require('node:timers/promises');
        exports.<<call>> = (item) => sleep(item === 'tent' ? 120 : 100, item.length + 40);
checks:
  - same: output
    says: The counts are right, and in the order of the items.
  - max_workers: 0
    weight: 2
    says: No worker is started.
  - max_total_ms: 400
    says: The look-ups overlap, so the page is ready within 400 ms.
hints:
  - What does the worker's thread do during the 100 ms of `<<call>>`? What would the main thread do, if it made the call itself?
  - One thread can wait for any number of things at once, as long as it starts them all before it awaits any.
  - Require `stock.js` in `main.js`, map the items to calls of `<<call>>`, and give the promises to `Promise.all`.
wrong:
  one-worker-for-all:
    why: The look-ups overlap now, but the worker still only waits.
    told: starts 1 worker
    misconception: worker-for-io
  one-by-one:
    why: Each look-up starts only when the one before has ended.
    told: It takes
  in-order-of-arrival:
    why: The counts are collected as they arrive, and not in the order of the items.
    told: Line 1 of the output
  never-asks:
    why: It copies the stand-in's sum, and never asks the warehouse.
    told: hidden scenario
