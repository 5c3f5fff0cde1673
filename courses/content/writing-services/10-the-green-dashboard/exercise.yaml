title: The green dashboard
topic: services
difficulty: 4
env: {UV_THREADPOOL_SIZE: 1}
files: {dashboard.js: read-only, probe-test.js: read-only}
parts:
  - id: predict
    title: What the dashboard shows
    kind: predict-output
    entry: dashboard.js
    files: {main.js: read-only}
    prompt: "`dashboard.js` watches the same hash in its two forms. Type the six lines that it prints."
    hints:
      - For each form, ask which thread hashes, and what the main thread does meanwhile.
      - A loop that sleeps in poll wakes on time for every timer, and counts as idle.
    explanation: |
      The `Sync` hash holds the main thread. The monitor's timer is late, the loop is busy, and the callback of `stat`
      has to wait: three times `true`.

      The async hash holds the pool's only thread, so `stat` is just as slow. But the main thread sleeps in poll, and
      wakes on time for each beat. Delay and utilization are both `false`, and only the file call is `true`.

  - id: probe
    title: Add the missing gauge
    kind: code
    weight: 2
    entry: probe-test.js
    prompt: |
      Rewrite `poolWait` in `main.js`. It must resolve with the number of milliseconds that a job, queued at the moment of
      the call, waits for the thread pool. A few milliseconds too many do not matter. On an idle pool it must resolve within
      100 ms. Print nothing.
    scenarios:
      - {name: a full pool, env: {HASHES: 1}}
      - {name: an idle pool, env: {HASHES: 0}}
    checks:
      - same: output
        weight: 2
        misconception: lag-shows-pool
        scenarios: [a full pool]
        says: When the pool is full, the gauge shows the wait in milliseconds.
      - same: output
        scenarios: [an idle pool]
        says: When the pool is idle, the gauge shows no wait that did not happen.
      - max_total_ms: 120
        scenarios: [an idle pool]
        says: When the pool is idle, the gauge answers promptly.
    hints:
      - Node has no call that gives the length of the pool's queue. How would you find out how long a queue in a shop takes?
      - Send the pool a job that costs next to nothing, such as `fs.stat`, and time it with `performance.now()`.
    explanation: |
      Join the queue, with a job so small that all of its time is waiting:

      ```js
      exports.poolWait = async () => {
        const start = performance.now();
        await fs.promises.stat(__filename);
        return performance.now() - start;
      };
      ```

      Timers and immediates never go through the pool, so no measure built on them can see it.
wrong:
  predict/all-red.txt:
    why: It expects a full pool to show as loop delay.
    told: Line 4 is the first impossible one
  probe/utilization:
    why: The loop is idle while jobs queue.
    told: misses the wait
    misconception: lag-shows-pool
  probe/times-an-immediate:
    why: An immediate measures the loop, and never meets the pool.
    told: misses the wait
    misconception: lag-shows-pool
  probe/sync-stat:
    why: A Sync call runs on the calling thread, and skips the queue.
    told: misses the wait
