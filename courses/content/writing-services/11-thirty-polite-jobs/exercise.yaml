kind: code
title: Thirty polite jobs
topic: services
difficulty: 5
entry: jobs.js
files: {jobs.js: hidden}
scenarios:
  - name: thirty jobs at once
    env: {JOBS: "3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3,3"}
  - name: a short job behind a long one
    env: {JOBS: "50,2"}
checks:
  - same: output
    says: Every item is worked on once, in order, before its job resolves, and a short job does not wait for a long one to end.
  - max_loop_block_ms: 30
    weight: 2
    says: The loop is never blocked for more than 30 ms, however many jobs there are.
hints:
  - Thirty jobs each wait for an immediate. How many of those immediates does one check phase run before the loop polls again?
  - Smaller slices do not help, since thirty of them still add up. The budget has to be for all the jobs together.
  - Keep one queue of jobs that want a turn, and one immediate at a time. It lets the first job do a little, and that job then joins the back.
wrong:
  smaller-slices:
    why: Thirty immediates still run in one check phase.
    told: callbacks were all ready at once
  timers:
    why: Thirty timers that are due together run in one timers phase.
    told: callbacks were all ready at once
  one-job-at-a-time:
    why: The loop is free, but a short job waits for the whole of a long one.
    told: a short job waited
