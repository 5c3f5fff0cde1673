kind: code
title: The overlapping poll
topic: timers
difficulty: 4
entry: monitor.js
files: {monitor.js: read-only}
parameters:
  pause: [60, 80, 100, 120]
scenarios:
  - name: stopped during a check
    env: {CHECKS: "slow,fails,stop-during"}
  - name: stopped during a pause
    env: {CHECKS: "stop-after"}
checks:
  - same: output
    scenarios: [stopped during a check]
    weight: 2
    says: Each check starts <<pause>> ms after the last one ended, however it ended, and none follows a stop during a check.
  - same: output
    scenarios: [stopped during a pause]
    says: No check follows a stop during a pause.
hints:
  - "`setInterval` counts from the start of each call, and ignores the promise that the call returns."
  - Use one `setTimeout` for each pause, and set it when the check has settled, whether it failed or not.
  - While a check is running there is no timer to clear. `stop` must also leave a flag, which you test before you set the next timer.
wrong:
  skips-a-beat:
    why: Checks no longer overlap, but the beats still count from the start, so the pause is short.
    told: check 2 starts too early
  dies-on-failure:
    why: The next timer is set only after a success.
    told: prints no more
  only-clears-the-timer:
    why: During a check, the timer has already fired, and a new one is set afterwards.
    told: check 4 starts after stop
  only-sets-a-flag:
    why: The flag is tested before the pause, so a stop during the pause is missed.
    told: check 2 starts after stop
