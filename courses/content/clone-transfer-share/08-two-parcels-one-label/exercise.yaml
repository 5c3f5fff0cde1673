kind: code
title: Two parcels, one label
topic: shared-memory
difficulty: 3
entry: depot.js
files: {depot.js: read-only}
parameters:
  step: [2, 3, 5, 10]
  prefix: [PX, KD, RM]
scenarios:
  - name: two threads
  - name: one thread, later in the day
    hidden: true
    entry: later.js
    inputs:
      later.js: |
        const { nextLabel } = require('./main.js');
        const counter = new Int32Array(new SharedArrayBuffer(4)).fill(7300);
        console.log(nextLabel(counter), nextLabel(counter), counter[0]);
checks:
  - same: output
    says: However the threads interleave, each label is different and no number is skipped.
    misconception: increment-atomic
hints:
  - List every read and write of `counter[0]` in one call. What if the other thread does a whole call between two of them?
  - An `Atomics.load` and an `Atomics.store` are each one step, but there is still a gap between them. You need one step that both reads and writes.
  - "`Atomics.add` returns the value from before the addition. Work out the label from that, and do not read the counter again."
wrong:
  typed-in:
    why: It knows the visible run's two labels, and never reads the counter.
    told: hidden scenario
  one-expression:
    why: "`+=` is still a read and then a write."
    told: Your code has a race
    misconception: increment-atomic
  load-then-store:
    why: Two atomic steps are not one atomic step.
    told: Your code has a race
    misconception: increment-atomic
  add-then-look:
    why: No addition is lost, but the other thread can add before this one reads its number.
    told: Your code has a race
