kind: quiz
title: Five dashboards
topic: choosing
difficulty: 4
questions:
  - ask: Match each service with the change that its figures call for.
    weight: 4
    match:
      - text: Service A
        match: Cluster
        why: Its loop has no time to spare, and no long callback to give away.
      - text: Service B
        match: A larger pool, or fewer jobs in it
        why: Its loop was free the whole time that the file call waited.
        misconception: lag-shows-pool
      - text: Service C
        match: Cluster, with workers in each process
        why: It has a long block, and its loop is behind at other times too.
      - text: Service D
        match: No more threads; look at what it waits for
        why: No thread of this process is short of time.
        misconception: worker-for-io
      - text: Service E
        match: Workers
        why: It has a long block, and its loop is on time otherwise.
  - ask: Service E is put on a cluster of four processes, with no other change. What happens during its long callback?
    choose_one:
      - text: Users whose connections belong to that process still stall. The others do not.
        right: true
        why: The primary deals out connections, and an open one stays with its process.
      - text: Nobody stalls, since the primary moves waiting requests to a free process.
        why: Requests on an open connection go straight to its process. The primary never sees them.
      - text: The callback ends four times as soon.
        why: One callback runs on one thread of one process.
  - ask: |
      Service C gets eight cores. You start eight processes, and give each a pool of eight worker threads. At the worst moment,
      how many threads want a core to run JavaScript? Leave out the primary.
    number:
      value: 72
      unit: threads
      why: Each process has its own workers, and a main thread too.
hints:
  - The worst delay is the longest single block. Utilization is how much the loop has to do in all. They are separate questions.
  - A slow `stat` means a full pool only if the loop was free to run its callback.
wrong:
  forgets-the-main-threads.yaml:
    why: It counts only the workers.
    told: and a main thread too
