kind: quiz
title: Read the profile
topic: choosing
difficulty: 3
questions:
  - ask: |
      This profile covers three requests for a report, and lasts 3,959 ms. A function is indented under its caller.

      ```text
      ms                self  total
      handleReport         3   2218
        joinCustomers    842   2175
          findCustomer  1333   1333
        toCsv             30     30
        loadOrders        10     10
      (idle)            1496   1496
      ```

      In which function's own code does the thread spend most time?
    choose_one:
      - {text: "`findCustomer`", right: true, why: It has the largest self time of any function.}
      - {text: "`handleReport`", why: "Its total includes all that it calls. Its own code took 3 ms."}
      - {text: "`joinCustomers`", why: Most of its total is spent in the function that it calls.}
  - ask: All these functions are synchronous. For about how long does one request block the loop?
    number:
      value: 739
      tolerance: 45
      unit: ms
      why: A block lasts as long as the whole callback, and the profile adds up all the requests.
  - ask: "`findCustomer` searches an array of 12,000 entries from the start, once for each of 12,000 orders. What do you do first?"
    choose_one:
      - text: Build a `Map` by name once, and look each customer up in it.
        right: true
        why: Work that is no longer done needs no thread.
      - text: Move the report to a worker.
        why: The loop would be free, but each report would still burn a core on needless searching.
      - text: Make `findCustomer` an `async` function.
        why: The same searches would run on the same thread, in microtasks.
        misconception: async-is-parallel
      - text: Replace the `JSON.parse` in `loadOrders` with a streaming parser.
        why: That function accounts for 10 ms of 2,218.
  - ask: |
      Another program makes eight calls of `crypto.pbkdf2`. The operating system says that it used over 4 s of CPU. Yet
      its profile, of 10,871 ms, reads:

      ```text
      ms            self  total
      (idle)       10510  10510
      handleLogin      2      7
      ```

      Where did the CPU time go?
    choose_one:
      - text: To pool threads, which the profile does not sample.
        right: true
        why: The main thread queued the jobs and slept. `(idle)` speaks for that thread alone.
      - text: To the poll phase, which spins while it waits.
        why: Poll sleeps in the operating system, and uses no CPU.
      - text: To `handleLogin`, between two samples.
        why: A sample is taken about every millisecond, so seconds of work cannot hide.
hints:
  - Self time is spent in a function's own lines. Total time adds everything that it calls.
  - A profile samples one thread's JavaScript stack, and sums over the whole run.
wrong:
  blames-the-total.yaml:
    why: It reads total time as self time, and the sum of three requests as one.
    told: Its own code took 3 ms
