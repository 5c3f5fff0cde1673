kind: code
title: One query for all
topic: ticks
difficulty: 5
entry: api.js
files: {api.js: read-only, audit.js: hidden}
parameters:
  size: {from: 4, to: 10}
scenarios:
  - name: three requests
  - {name: other requests, hidden: true, entry: audit.js}
checks:
  - same: output
    of: "query*"
    weight: 2
    says: Each request's ids go together, at most <<size>> to a query, before the next request starts.
  - same: output
    of: "rows*"
    says: Every `load` gets its own row.
hints:
  - You need the moment when the microtask queue has run dry, and the loop has not yet gone on. What does a drain do just then?
  - A tick waits for all microtasks only if it was queued *by* a microtask. `load` can be called from either kind of code.
  - At a batch's first `load`, queue a microtask that queues a tick. In that tick, take the batch and query it in slices.
wrong:
  a-tick:
    why: From a plain callback, a tick runs before the loads that are behind an `await`.
    told: "prints “query for Ana: 1”"
  a-microtask:
    why: A microtask runs before the loads that are more hops away.
    told: "prints “query for Ana: 1”"
  an-immediate:
    why: The other requests run first, and get into the same batch.
    told: query for Cy
  counts-hops:
    why: Some chain is always longer than the guess.
    told: hidden scenario
  knows-the-last-ids:
    why: Other requests end on other ids.
    told: hidden scenario
  makes-up-the-rows:
    why: A row has to come from the query.
    told: "hidden scenario: Every `load` gets its own row"
  printed-by-hand:
    why: The API has to print the queries.
    told: for the exercise's own code to print
