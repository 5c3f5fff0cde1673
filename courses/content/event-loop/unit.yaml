number: 1
title: The event loop
summary: Say which thread runs your code, what the loop does in each turn, when it sleeps and why a process ends.
assignment:
  one-cook: 1
  ask-them-all-at-once: 2
  does-poll-sleep: 1
  last-one-out: 1
  the-last-lines-of-the-log: 3
