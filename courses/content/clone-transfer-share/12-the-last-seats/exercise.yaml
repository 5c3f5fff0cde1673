kind: code
title: The last seats
topic: shared-memory
difficulty: 5
entry: office.js
files: {office.js: read-only}
parameters:
  house:
    - {kept: 2, seats: 8}
    - {kept: 3, seats: 9}
    - {kept: 5, seats: 11}
    - {kept: 6, seats: 12}
    - {kept: 8, seats: 14}
    - {kept: 10, seats: 16}
scenarios:
  - {name: one party too many, env: {OURS: 4 2, THEIRS: 4}}
  - {name: room for both, env: {OURS: 3, THEIRS: 3}}
checks:
  - same: output
    scenarios: [one party too many]
    says: The hall is never oversold, and a party that is refused costs no other its seats.
  - same: output
    scenarios: [room for both]
    says: Two parties that both fit both get their seats.
hints:
  - Each step of the starter is atomic. What can the other thread do between the test and the subtraction?
  - Subtracting first and giving the seats back on failure shows the other thread a number that was never true. Write only if the count is still the one that you tested.
  - "`Atomics.compareExchange(hall, 0, seen, seen - party)` does that, and returns what it found. If that is not `seen`, the count has changed, so test again from the start."
wrong:
  take-and-give-back:
    why: While a party of four holds seats that it must give back, the party of two finds too few.
    told: prints “4 sold
  one-try:
    why: Losing the race does not mean that there is no room.
    told: both get their seats
  tests-only-once:
    why: After losing the race it tries again, but without testing the new count.
    told: prints “8 sold
  test-take-and-give-back:
    why: Both parties of four can pass the first test, and one then holds seats that it must give back.
    told: prints “4 sold
