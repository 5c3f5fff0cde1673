kind: code
title: Hire once
topic: workers
difficulty: 4
entry: office.js
files: {office.js: read-only, printer.js: read-only}
parameters:
  stop: [close, shutDown, finish, retire]
  refusal: [pool is closed, no more jobs, too late]
scenarios:
  - {name: two workers, env: {SIZE: 2}}
  - {name: one worker, hidden: true, env: {SIZE: 1}}
checks:
  - same: output
    weight: 2
    says: Jobs start in order on the first free worker. <<stop>>() refuses new ones, lets the rest finish and ends the workers.
  - max_workers: 2
    scenarios: [two workers]
    says: A pool of two starts at most two workers.
  - max_workers: 1
    scenarios: [one worker]
    says: A pool of one starts only one worker.
hints:
  - Keep a list of idle workers and a queue of waiting jobs. Write one function that pairs them off, and call it whenever either list grows.
  - Give a worker only one job at a time. Then its next message is the result of that job, and no job is stuck behind a long one while another worker is idle.
  - Keep the promises that `run` has handed out. `<<stop>>` sets a flag, awaits them all, and then terminates every worker.
wrong:
  a-worker-for-each-job:
    why: It limits how many run at once, but still pays for a start-up with every job.
    told: starts 3 workers
    misconception: worker-for-io
  taking-it-in-turns:
    why: Dealing jobs out in turn puts a short one behind the long one while a worker is idle.
    told: "prints “done: memo printed, book printed, label printed”"
  never-lets-go:
    why: The idle workers keep the process alive.
    told: was stopped
  stops-at-once:
    why: The workers are terminated with jobs still to do.
    told: "prints “done:"
