title: The Monday stall
topic: choosing
difficulty: 5
entry: server.js
files: {server.js: read-only, model.js: read-only, accounts.js: read-only, page.html: read-only}
parts:
  - id: diagnose
    title: Diagnose
    kind: quiz
    questions:
      - ask: What holds the page up in each stall?
        match:
          - text: Stall A
            match: Its file read waits for a pool thread
            why: The health check, which needs the loop but no file, gets through.
            misconception: lag-shows-pool
          - text: Stall B
            match: Its request waits for the main thread
            why: Even the health check, which needs no file, has to wait.
      - ask: In stall B the timed `stat` is slow as well. What does that say about the pool?
        choose_one:
          - text: Nothing. Its callback needs the loop, so a blocked loop delays it too.
            right: true
            why: Trust that gauge only while loop delay is low.
          - text: The pool is full as well.
            why: The job may have finished at once, and its callback waited for the main thread.
          - text: The forecast is running on the pool.
            why: The pool runs no JavaScript.
            misconception: pool-runs-js
      - ask: The profile blames only `paths`. Why is there no sign of the other cause?
        choose_one:
          - text: It samples the main thread, which is idle while pool threads hash.
            right: true
            why: That stall is inside the line `(idle)`.
          - text: The hashes are too short to be sampled.
            why: Each takes over 100 ms, and a sample is taken about every millisecond.
          - text: The hashes are counted as part of `paths`.
            why: Self time is time in that function's own code.
    hints:
      - "`/health` needs only the loop. `/page` needs the loop and the pool. Which of them suffers in each stall?"
    explanation: |
      In A, `/health` is quick and the loop is on time, but anything that needs the pool waits: an import's hashes hold
      every thread. In B everything waits and loop delay is as long as the stall: a forecast holds the main thread. The
      `stat` is slow there only because its callback cannot run. The profile shows B alone, as it does not sample pool threads.

  - id: cure
    title: Cure
    kind: code
    weight: 3
    prompt: |
      Change `main.js` so that `/page` and `/health` answer within 25 ms, **however many forecasts and imports are under way**.

      Every response must stay as it is. Each forecast must still be computed by `model.js`, and an import must have hashed each of its
      passwords before it answers. The pool is pinned at four threads, and the server stays one process. You can use
      `piscina` or `node:worker_threads`. `worker.js` is there if you need it.
    pool_size: 4
    scenarios:
      - name: an import, then a forecast
        requests: ["200ms /import?n=4", 220ms /page, "700ms /forecast?n=37", 710ms /health]
      - name: Monday morning
        hidden: true
        requests:
          - 200ms /import?n=1
          - 205ms /import?n=2
          - 210ms /import?n=1
          - 215ms /import?n=1
          - 220ms /forecast?n=36
          - 240ms /page
    checks:
      - same: responses
        says: Every request gets the same status and body as before.
      - same: work
        says: Every password is hashed at full strength, and every forecast is computed, once.
      - max_latency_ms: 25
        of: /health
        says: /health answers within 25 ms.
      - max_latency_ms: 25
        of: /page
        says: /page answers within 25 ms.
      - max_loop_block_ms: 25
        of: recursion
        says: No forecast holds up the main thread, whenever a request comes.
      - max_pool_wait_ms: 20
        of: fs
        says: The page's file never waits more than 20 ms for a pool thread.
    hints:
      - There are two causes, and they need different tools. Which of the two jobs is JavaScript?
      - The forecast belongs in a worker. The hashes are off the main thread already, and a worker would send them to the same pool.
      - Let at most three hashes into the pool at a time. Keep that count at the top of the module, so that it covers all imports together.
    explanation: |
      The forecast is JavaScript, so only another thread frees the loop:

      ```js
      const workers = new Piscina({ filename: `${__dirname}/model.js`, maxThreads: 1 });
      exports.forecast = (weeks) => workers.run(weeks);
      ```

      That turns the dashboard green and leaves stall A as it was. Moving the imports to a worker does not help either, as
      a process has one pool. They have to queue in JavaScript, where they hold nobody up. And the limit must be shared:
      four imports that each hash one password at a time still take four threads.

      ```js
      const lanes = [Promise.resolve(), Promise.resolve()];
      let turn = 0;

      function create(name) {
        const lane = turn++ % lanes.length;
        const created = lanes[lane].then(() => accounts.create(name));
        lanes[lane] = created.catch(() => {});
        return created;
      }
      ```
wrong:
  cure/only-the-forecast:
    why: The loop is free, but an import still fills the pool.
    told: for a pool thread
    misconception: pool-unbounded
  cure/imports-in-a-worker:
    why: A worker's hashes go to the same pool.
    told: for a pool thread
    misconception: pool-per-worker
  cure/a-limit-for-each-import:
    why: Four imports that each take one thread still take all four.
    told: hidden scenario
  cure/forecast-in-a-promise:
    why: The pool is guarded, but the forecast still runs on the main thread.
    told: holds the loop with recursion
    misconception: async-is-parallel
  cure/forecast-a-little-later:
    why: It lets these requests past, and blocks whoever comes next.
    told: The longest step is recursion
