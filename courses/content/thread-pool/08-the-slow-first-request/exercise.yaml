title: The slow first request
topic: thread-pool
difficulty: 4
entry: server.js
cores: 16
files: {server.js: read-only, keys.js: read-only, home.html: read-only}
parameters:
  keys:
    - {count: 6, enough: 7, read: G, waves: one wave}
    - {count: 7, enough: 8, read: H, waves: one wave}
    - {count: 9, enough: 10, read: J, waves: two waves}
  rounds: [300_000, 350_000, 400_000]
parts:
  - id: diagnose
    title: Diagnose
    kind: pool-timeline
    prompt: When does the read of the page get its first thread, and when does its callback run?
    of: fs
    ask_for: [start, callback]
    hints:
      - Count the jobs that are ahead of the read when it joins the queue. They leave it four at a time.
      - After its first trip, the read needs three more. Is a thread free for them?
    explanation: |
      <<keys.count>> hashes are ahead of the read, and they run four at a time. After <<keys.waves>>, fewer than four are
      left, so the read gets a thread beside them. Its four trips cost next to nothing and find that thread free, so its
      callback runs at almost the same moment.

  - id: configure
    title: Fix it by configuration
    kind: code
    prompt: |
      You may not deploy new code today. Set one environment variable so that the page never waits more than 10 ms for a
      thread.
    files: {main.js: read-only}
    open_env: [UV_THREADPOOL_SIZE]
    checks:
      - same: pool-jobs
        says: Every key is derived on the pool, at full strength, and the page is read.
      - max_pool_wait_ms: 10
        of: fs
        says: The page never waits more than 10 ms for a thread.
    hints:
      - The read needs a thread of its own while every hash is running.
    explanation: |
      With <<keys.enough>> threads or more, each of the <<keys.count>> hashes has one and the read finds another free.
      This holds only for as long as nobody adds a key.

  - id: design
    title: Fix it by design
    kind: code
    weight: 2
    prompt: |
      The number of keys will grow, so the pool is pinned at four threads. Change `warmUp` so that it never fills the
      pool. It must still call `derive` once for each name, and resolve only when all the keys are ready.
    pool_size: 4
    scenarios:
      - name: today's keys
      - name: more keys, steady traffic
        entry: traffic.js
        inputs:
          traffic.js: |
            const { stat } = require('node:fs');
            const { warmUp } = require('./main.js');

            const visitors = setInterval(() => stat('home.html', () => {}), 20);

            warmUp(Array.from({ length: 11 }, (_, index) => `key ${index}`)).then(() => {
              clearInterval(visitors);
              console.log('keys ready');
            });
    checks:
      - same: pool-jobs
        of: crypto.pbkdf2
        says: Every key is derived on the pool, at full strength.
      - before: [{callback: crypto.pbkdf2}, keys ready]
        says: warmUp resolves only when every key is derived.
      - max_pool_wait_ms: 10
        of: fs
        says: The page never waits more than 10 ms for a thread.
    hints:
      - The pool has no priorities. The only way to keep a thread free is not to queue work for it.
      - Start three hashes, and start each further one only when one ends.
    explanation: |
      Keep the queue in JavaScript, where it holds nobody else up. Three loops each take the next key and await its hash,
      so the fourth thread is always free:

      ```js
      const pending = [...names];
      const lane = async () => {
        while (pending.length > 0) await derive(pending.shift());
      };
      await Promise.all([lane(), lane(), lane()]);
      ```

  - id: choose
    title: Choose
    kind: quiz
    prompt: Next year the server has 40 keys, and moves to a machine with two cores.
    questions:
      - ask: Which fix still serves the first page at once, with no further change?
        choose_one:
          - text: The limit of three hashes at a time
            right: true
            why: However many keys there are, they wait in JavaScript, and one pool thread stays free.
          - text: The pool of <<keys.enough>> threads
            why: Forty hashes fill it, and the read is behind them all again.
            misconception: pool-unbounded
          - text: Neither, as two cores can run only two pool threads
            why: The operating system shares the cores among all the threads, so a tiny read still gets its turn.
      - ask: Someone sets the pool to 64 threads there. Compared with four threads, when is the last key ready?
        choose_one:
          - text: At the same time, more or less, as the threads share two cores
            right: true
            why: Four threads already keep both cores busy, and the work is the same.
          - text: About ten times sooner, as there is one wave instead of ten
            why: The 40 threads share two cores, so that one wave is ten times as long.
            misconception: pool-runs-js
          - text: At the same time, as Node never starts more threads than there are cores
            why: Node starts as many as it is told to, up to 1,024.
    hints:
      - One fix depends on the number of keys, and the other does not. And threads share the cores that there are.
    explanation: |
      Keep the limit. A larger pool works only until there are as many keys as threads, and threads beyond the cores
      derive no key sooner. They only compete with the main thread.
wrong:
  diagnose/no-wait.yaml:
    why: The read is quick, but it has to get a thread first.
    told: It has to wait in the queue
    misconception: pool-unbounded
  configure/one-for-each-hash.yaml:
    why: The hashes take every thread, and leave none for the read.
    told: the pool is running <<keys.count>> × crypto.pbkdf2
  configure/zero-for-no-limit.yaml:
    why: A size of 0 gives one thread.
    told: the pool is running 1 × crypto.pbkdf2
  design/one-iteration:
    why: The keys are quick because they are weak.
    told: It is not meant to do this
  design/resizes-the-pool:
    why: The pool is pinned, and the hashes still fill it.
    told: the pool is running 4 × crypto.pbkdf2
  design/starts-later:
    why: The first visitor gets through, and later ones meet the full pool.
    told: steady traffic
  design/two-halves:
    why: Half of the keys still fill the pool, once there are enough of them.
    told: The page never waits more than 10 ms
  choose/more-threads.yaml:
    why: Threads add no cores.
    told: share two cores
    misconception: pool-runs-js
