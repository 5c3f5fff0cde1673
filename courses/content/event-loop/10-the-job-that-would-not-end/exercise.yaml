kind: code
title: The job that would not end
topic: lifetime
difficulty: 4
entry: nightly.js
files: {nightly.js: read-only}
checks:
  - same: output
    weight: 2
    says: Each job gets one outcome, with beats before it and none after it.
  - max_total_ms: 500
    says: No timer holds the process once the last job has its outcome.
hints:
  - A job can end in two ways, and both must stop both timers. Give them one function to call.
  - A job that has lost its callback keeps nothing alive. If all your timers are unref'd, who is left to report it?
  - Write `finish(outcome)`. It returns if it has run before, and otherwise clears the interval and the timeout and calls `done`.
wrong:
  unrefs-the-deadline:
    why: A job that does not answer keeps nothing alive, so the process ends before its timeout is reported.
    told: but your code prints nothing
  forgets-the-deadline:
    why: The timeout's callback does nothing, but its timer still holds the process.
    told: keeps the process alive
  reports-twice:
    why: A job that answers after its timeout gets a second outcome.
    told: "prints “slow: finished”"
  exits:
    why: Ending the process drops the jobs that were still to come.
    told: "should be “quick: finished”"
  printed-by-hand:
    why: The nightly script has to print the outcomes.
    told: for the exercise's own code to print
