kind: code
title: Sixteen waits in a row
topic: choosing
difficulty: 2
entry: shop.js
files: {shop.js: hidden}
parameters:
  currency: [EUR, USD, GBP, JPY, CHF, SEK, INR, BRL]
checks:
  - same: output
    says: Each price is asked for once, in <<currency>>, and the prices come back in the order of the basket.
  - max_total_ms: 200
    says: The basket is priced within 200 ms.
hints:
  - The loop is idle and so is the pool. What is the time spent on? Does any call need the answer to the one before?
  - Make all the calls first, and await them afterwards.
  - "`Promise.all` gives its results in the order of its input, whichever finishes first."
wrong:
  larger-pool:
    why: Waiting for another server does not use the pool, and the calls are still made one by one.
    told: It takes
  for-each:
    why: "`forEach` does not wait, so the list is returned empty."
    told: "prices: none"
  in-order-of-arrival:
    why: The slow first price ends up last.
    told: "prices: 20 30"
