kind: code
title: The stop button
topic: shared-memory
difficulty: 4
entry: game.js
files: {game.js: read-only, engine.js: read-only}
scenarios:
  - {name: the player is impatient, env: {ROUNDS: 12, PATIENCE: 80}}
  - {name: the player waits, env: {ROUNDS: 2}}
checks:
  - same: output
    says: The search answers with the rounds that it has done, early if it was stopped.
  - max_loop_block_ms: 20
    says: The search does not hold up the main thread.
hints:
  - The stop message reaches the worker's port at once. When can its listener run?
  - Between two rounds, the worker must either return to its event loop or look at something that changes without the loop's help.
  - Pass an `Int32Array` over a `SharedArrayBuffer` in `workerData`. Let `stop` store a 1 in it, and test it with `Atomics.load` before each round.
wrong:
  a-copied-flag:
    why: A typed array over an ordinary buffer is copied, so the worker's flag never changes.
    told: prints “searched to the end
  awaits-nothing:
    why: An `await` of a settled value resumes from the microtask queue, before the loop can deliver a message.
    told: prints “searched to the end
  pulls-the-plug:
    why: A terminated worker never posts what it has found.
    told: prints nothing
  makes-up-a-count:
    why: The promise resolves, but the rounds that were searched went with the worker.
    told: answered 0, but began
