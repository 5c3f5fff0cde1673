kind: predict-output
title: Past the queue
topic: thread-pool
difficulty: 3
lines: shuffled
env: {UV_THREADPOOL_SIZE: 1}
hints:
  - Sort the calls into those that need a pool thread and those that do not. The hash holds the only one.
  - A sync call uses no pool thread, and neither does a socket that is given an address. The rest queue up in the order of the calls.
  - "`readFile` is ahead of `stat` in the queue, but only with its first trip. Each further trip joins the back."
wrong:
  sockets-wait-too.txt:
    why: A connection to an address needs no pool thread, so it does not wait for the hash.
    told: Sockets take no pool thread
    misconception: network-uses-pool
  quick-calls-first.txt:
    why: A file call is quick only once it has a thread.
    told: The pool has one queue
    misconception: pool-unbounded
  one-job-for-a-read.txt:
    why: The read's later trips queue behind the stat.
    told: joins it again for each
