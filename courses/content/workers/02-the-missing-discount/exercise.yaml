kind: code
title: The missing discount
topic: workers
difficulty: 2
entry: shop.js
files: {shop.js: read-only, settings.js: read-only}
parameters:
  offer: [discount, rebate, markdown, reduction, promotion, saving]
scenarios:
  - name: a sale begins
  - name: another sale
    hidden: true
    inputs:
      shop.js: |
        const settings = require('./settings.js');
        settings.<<offer>> = 35;
        const { priceBasket } = require('./main.js');
        priceBasket([120, 50, 30]).then((total) => console.log('to pay:', total));
checks:
  - same: output
    says: The total uses the <<offer>> that the shop has set.
    misconception: worker-shares-scope
  - requires: Worker
    says: A worker works out the total.
hints:
  - How many times is `settings.js` loaded? Which of those objects does `shop.js` change?
  - A worker knows only what it is sent. The prices already travel in `workerData`.
  - Read `settings.<<offer>>` inside `priceBasket`, put it in `workerData` beside the prices, and use that value in `total.js`.
wrong:
  through-a-global:
    why: The worker has a `globalThis` of its own.
    told: NaN
    misconception: worker-shares-scope
  one-file-for-both:
    why: Sharing a file does not share its variables. The worker runs it afresh, with a module cache of its own.
    told: "but your code prints “to pay: 200”"
    misconception: worker-shares-scope
  no-worker:
    why: The total is right, but it is worked out on the main thread.
    told: never uses Worker
