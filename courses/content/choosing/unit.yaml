number: 8
title: Choosing a cure
summary: Go from symptoms to the right tool, then profile and test a service on your own Node.
assignment:
  a-count-in-each: 1
  sixteen-waits-in-a-row: 2
  buying-threads: 2
  work-that-survives: 3
  sold-twice: 3
