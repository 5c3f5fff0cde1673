kind: code
title: The false timeout
topic: timers
difficulty: 5
entry: service.js
files: {service.js: read-only}
parameters:
  deadline: [40, 70, 100, 130]
scenarios:
  - name: a quick reply and a stall
    env: {DISK: up, STALL: 200}
  - name: no reply
    env: {DISK: down, STALL: 0}
  - name: no reply and a stall
    env: {DISK: down, STALL: 200}
checks:
  - same: output
    scenarios: [a quick reply and a stall]
    says: A reply that arrived during a stall is delivered.
  - same: output
    scenarios: [no reply, no reply and a stall]
    says: With no reply, the promise rejects at the deadline, or as soon as a stall is over.
hints:
  - When the stall ends, the reply is ready and the timer is overdue. In which phase does each run, and which of those comes first after an immediate?
  - The timer cannot know that a reply is waiting, because the loop has not polled since. Let it poll once before you give up.
  - Ticks and promises run before the loop moves on. Which kind of callback, queued from a timer, runs just after the next poll phase?
wrong:
  a-longer-deadline:
    why: It outlasts this stall, and makes every real timeout late.
    told: too late
  gives-a-tick-of-grace:
    why: A tick runs before the loop polls, so the reply is still unseen.
    told: should be “reply received”
  ignores-a-late-timer:
    why: After a stall there is no deadline left, so a real failure hangs.
    told: prints nothing
