kind: code
title: Sometimes at once
topic: ticks
difficulty: 3
entry: cinema.js
files: {cinema.js: read-only}
parameters:
  seats: {from: 120, to: 340, step: 20}
checks:
  - same: output
    of: "seat*"
    weight: 2
    says: Each call gets the right answer, once, and never before `findSeat` has returned.
  - same: output
    of: "queries*"
    says: The database is asked once for each valid seat.
hints:
  - There are three ways out of `findSeat`. Two of them have their answer already, and must still not give it yet.
  - Those answers must come after the caller has finished, but before the loop goes on. Which queues run then?
  - "Use `return process.nextTick(callback, null, cache.get(number))` for the cache, and do the same with the error."
wrong:
  error-at-once:
    why: The cache is mended, but the error still comes before the return.
    told: no such seat, before the return
  a-turn-late:
    why: An immediate makes a ready answer wait for the loop.
    told: free, on a later turn”.
  executor:
    why: The function that is given to `new Promise` runs at once.
    told: free, before the return
  drops-the-cache:
    why: Asking the database every time is consistent, but slow.
    told: "prints “queries: 2”"
  printed-by-hand:
    why: The cinema has to print the answers.
    told: for the exercise's own code to print
