kind: pool-timeline
title: More threads than cores
topic: thread-pool
difficulty: 3
parameters:
  load:
    - {cores: 2, rounds: 310000, ms: 40, all: 120, deadline: 140}
    - {cores: 2, rounds: 465000, ms: 60, all: 180, deadline: 200}
    - {cores: 2, rounds: 620000, ms: 80, all: 240, deadline: 260}
    - {cores: 3, rounds: 387000, ms: 50, all: 100, deadline: 120}
    - {cores: 3, rounds: 542000, ms: 70, all: 140, deadline: 160}
    - {cores: 3, rounds: 620000, ms: 80, all: 160, deadline: 180}
cores: <<load.cores>>
env: {UV_THREADPOOL_SIZE: 16}
ask_for: [callback]
deadline_ms: <<load.deadline>>
hints:
  - No hash has to wait for a thread. But a thread computes only while it has a core.
  - Six running threads share <<load.cores>> cores evenly. At what fraction of full speed does each hash go?
  - There are 6 × <<load.ms>> ms of work, and the cores do <<load.cores>> ms of it in each millisecond. How many threads does it take to keep them all busy?
wrong:
  a-thread-each.yaml:
    why: A thread for each hash is not a core for each.
    told: so each is slower
    misconception: pool-runs-js
  needs-six-threads.yaml:
    why: As many threads as cores finish the work just as soon.
    told: A pool of fewer than 6 meets the deadline
