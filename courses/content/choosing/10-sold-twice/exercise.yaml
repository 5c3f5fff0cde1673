kind: code
title: Sold twice
topic: choosing
difficulty: 4
entry: server.js
files: {server.js: read-only}
parameters:
  seats: [4, 5, 6, 7, 8, 9]
scenarios:
  - name: one customer, then nine
  - {name: another evening, hidden: true, env: {EARLY: 3}}
checks:
  - same: output
    of: sold*
    misconception: cluster-shares
    says: No seat is sold by both workers.
  - same: output
    of: seats*
    says: Each of the <<seats>> seats is sold once, and nobody is turned away while one is free.
hints:
  - How many variables called `sold` are there? No kind of memory is shared between processes, so one of them must own the count.
  - In `attach`, answer a worker's message with the next seat. In `take`, use `process.send` and wait for that answer.
  - Several calls of `take` wait at once, and every listener hears every message. Give each question an id, or keep the waiting calls in a queue.
wrong:
  shared-array-buffer:
    why: Each process makes a buffer of its own. Only threads can share one.
    told: "sold by both workers: 1"
    misconception: cluster-shares
  half-each:
    why: Customers do not arrive evenly, so one worker sells out while the other has seats.
    told: "seats: 1 2 4"
  first-answer-for-all:
    why: Every waiting call takes the first reply for its own.
    told: "seats: 1 2 2"
  a-head-start:
    why: It guesses how many seats the other worker has sold.
    told: hidden scenario
