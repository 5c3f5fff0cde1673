kind: code
title: Work that survives
topic: choosing
difficulty: 3
entry: broker.js
files: {broker.js: hidden}
parameters:
  tries: [2, 3, 4, 5, 6, 7]
scenarios:
  - {name: accepting orders, env: {PART: accept}}
  - {name: working them off, env: {PART: work, JOBS: "plain,fails once,done before a crash,always fails"}}
  - {name: other jobs, hidden: true, env: {PART: work, JOBS: "always fails,done before a crash,works at the last try,plain"}}
checks:
  - same: output
    scenarios: [accepting orders]
    says: An order gets 202 only once the queue has stored it, and 503 if it cannot.
  - same: output
    weight: 2
    scenarios: [working them off, other jobs]
    says: Each invoice is made once and then acknowledged. A job that fails on attempt <<tries>> is buried.
hints:
  - Imagine the process dying at each `await`. Is there a moment at which the customer has a promise, and nobody has the job?
  - Acknowledge last. A crash can then make a job arrive twice, so ask `exists` before you `make`.
  - In the `catch`, bury the job if `job.attempt` has reached <<tries>>. Otherwise do nothing, and it will come again.
wrong:
  answers-too-soon:
    why: The customer is told yes before the job is safe.
    told: before it was stored
  acknowledges-first:
    why: A job that fails after it was acknowledged is lost.
    told: acknowledged too soon
  makes-it-twice:
    why: A queue may deliver a job again, so the work must be safe to repeat.
    told: "done before a crash: 2 made"
  never-gives-up:
    why: A job that can never succeed comes back for ever.
    told: still queued
