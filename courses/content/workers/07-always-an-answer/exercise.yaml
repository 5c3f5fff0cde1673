kind: code
title: Always an answer
topic: workers
difficulty: 3
entry: upload.js
files: {upload.js: read-only, convert.js: read-only}
parameters:
  late: [too slow, timed out, gave up]
  gone: [no result, worker quit, nothing came, ended early]
scenarios:
  - {name: good then broken, env: {FILES: good broken}}
  - {name: empty, env: {FILES: empty}}
  - {name: endless, env: {FILES: endless}}
checks:
  - same: output
    scenarios: [good then broken]
    says: A result resolves the promise, and an error rejects it.
  - same: output
    scenarios: [empty]
    says: A worker that exits without a result rejects with “<<gone>>”.
  - same: output
    scenarios: [endless]
    says: A worker that takes too long rejects with “<<late>>”, and is stopped.
  - requires: Worker
    says: The converter runs in a worker.
  - max_total_ms: 400
    scenarios: [good then broken, empty]
    says: Once the promise has settled, nothing keeps the process waiting.
hints:
  - Of `message`, `error` and `exit`, which one comes however the worker ends? A promise ignores every attempt to settle it after the first.
  - Rejecting a promise does not stop the worker, and a worker that is stuck reads no messages. Only `terminate` stops it.
  - Start a timer that rejects and terminates. In an `exit` listener, clear the timer and reject with “<<gone>>”.
wrong:
  only-a-failing-exit:
    why: A worker can exit with code 0 and still have sent nothing.
    told: <<gone>>
  race-a-timer:
    why: The promise rejects, but the worker lives on and keeps the process alive.
    told: endless loop
  timer-left-running:
    why: The timer keeps the process alive after the work is done.
    told: It takes
