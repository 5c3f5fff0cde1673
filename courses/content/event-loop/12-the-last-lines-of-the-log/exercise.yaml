kind: code
title: The last lines of the log
topic: lifetime
difficulty: 5
entry: command.js
files: {command.js: read-only, service.js: read-only}
parameters:
  size: {from: 3, to: 9}
scenarios:
  - {name: a short command, entry: command.js}
  - {name: a service, entry: service.js}
checks:
  - same: output
    scenarios: [a service]
    of: "service*"
    says: A batch goes as soon as it has <<size>> lines, or else when its first line has waited.
  - same: output
    scenarios: [a short command]
    of: "command*"
    says: Every line is delivered before the process ends.
  - max_total_ms: 120
    scenarios: [a short command]
    says: A command that has finished does not stay for the logger's timer.
hints:
  - A ref'd timer delays the exit, and an unref'd one loses lines. You need to hear when the loop has run out of work.
  - "`send` needs the loop to turn. Which of the process's two last events still allows that, and how often can it come?"
  - Keep the timer unref'd, and flush in a listener for `'beforeExit'`. Leave the listener in place, and send nothing if the batch is empty.
wrong:
  leaves-the-old-timer:
    why: The timer of a batch that filled up sends the next batch too soon.
    told: "prints “service sends: a”"
  holds-the-process:
    why: With a ref'd timer, nothing is lost but the command lingers.
    told: does not stay for the logger's timer
  flushes-on-exit:
    why: After `exit` the loop never turns, so the delivery does not finish.
    told: "should be “command delivered: started, done”"
  flushes-once:
    why: A line that is logged during the last delivery needs another one.
    told: "should be “command delivered: slow network”"
  does-not-wait:
    why: An immediate sends each line before the next can join it.
    told: "prints “service sends: a”"
  printed-by-hand:
    why: The programs have to print the batches.
    told: for the exercise's own code to print
