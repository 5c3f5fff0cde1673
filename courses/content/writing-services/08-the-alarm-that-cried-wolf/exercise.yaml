kind: code
title: The alarm that cried wolf
topic: services
difficulty: 3
entry: replay.js
files: {replay.js: hidden}
parameters:
  resolution: [20, 40, 60]
  limit: [50, 100, 150, 200]
scenarios:
  - name: five periods
    env: {PERIODS: "idle,over,idle,under,frozen"}
  - name: other periods
    hidden: true
    env: {PERIODS: "under,frozen,over,under,idle,over"}
checks:
  - same: output
    says: The alarm rings for just those periods in which the loop was more than <<limit>> ms late.
hints:
  - Print `histogram.min` and `histogram.max` for the idle period. What is the unit, and why is neither near zero?
  - A stall is one sample, however long it lasts. Where does one sample in 200 stand against the 99th percentile?
  - Take `max`, turn it into milliseconds and subtract the resolution. Then `reset()`, so that the next period starts clean.
wrong:
  keeps-the-percentile:
    why: One stall is one sample, which the 99th percentile leaves out.
    told: "ms: quiet"
  counts-the-resolution:
    why: Each sample includes the monitor's own interval.
    told: "ms: ALARM"
  never-resets:
    why: One stall keeps the alarm ringing for ever.
    told: "idle: ALARM"
