title: The slow first request
topic: thread-pool
difficulty: 4
entry: server.js
cores: 8
files: {server.js: read-only, home.html: read-only}
parts:
  - id: diagnose
    title: Diagnose
    kind: pool-timeline
    prompt: When does the read of the page get its first thread, and when does its callback run?
    of: fs
    ask_for: [start, callback]
    hints:
      - Count the jobs that are in the pool's queue when the read joins it.
      - After its first trip, the read needs three more. Is a thread free for them?
    explanation: |
      Six hashes are ahead of the read. Four run at once, and two wait. When the first wave ends, those two take a thread
      each and the read takes a third. Its four trips cost next to nothing, so it starts and ends one hash's time late.

  - id: configure
    title: Fix it by configuration
    kind: code
    prompt: You may not deploy new code today. Make the page fast by setting one environment variable.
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
      With seven threads or more, each of the six hashes has one and the read finds another free. This holds only for as
      long as there are six keys, and only because the machine has cores to spare.

  - id: design
    title: Fix it by design
    kind: code
    weight: 2
    prompt: |
      The number of keys will grow, so the pool is pinned at four threads. Change `warmUp` so that it never fills the
      pool. It must still derive every key, on the pool, before it resolves.
    pool_size: 4
    scenarios:
      - name: six keys
      - name: many keys
        hidden: true
        env: {KEYS: 11}
    checks:
      - same: pool-jobs
        says: Every key is derived on the pool, at full strength, and the page is read.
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
    kind: written
    max_words: 120
    prompt: Which fix would you keep on a machine with two cores, and why?
    explanation: |
      A full answer keeps the design fix, and gives one of these reasons: a larger pool works only until there are more
      keys than threads; and threads beyond the cores add no speed, so the hashes then compete with the main thread too.
