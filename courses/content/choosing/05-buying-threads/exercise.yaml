title: Buying threads
topic: choosing
difficulty: 3
cores: 8
parameters:
  burst: # `stat` is the letter of the last call
    - {logins: 8, stat: I}
    - {logins: 10, stat: K}
    - {logins: 12, stat: M}
    - {logins: 14, stat: O}
  processes: [3, 5, 6, 8]
parts:
  - id: size
    title: Size the pool
    kind: pool-timeline
    prompt: When does the callback of `stat` run with the default pool? And how large must the pool be for the deadline?
    of: fs
    ask_for: [callback]
    deadline_ms: 65
    hints:
      - The `stat` is last in the queue. It gets a thread in the first wave that the hashes do not fill.
      - To meet the deadline it must be in the second wave, so two waves need room for all the hashes and one job more.
    explanation: |
      Divide the <<burst.logins>> hashes by the four threads and round down. That many waves are full, and the `stat` runs as the
      last of them ends. Each wave takes about 44 ms.

      The deadline allows one full wave and no more. So twice the pool's size must be greater than <<burst.logins>>: halve it,
      round down and add one. The machine has the cores for that many hashes at once.

  - id: limits
    title: Know where it stops
    kind: quiz
    questions:
      - ask: The service moves to a machine with two cores, where the hashes themselves finish too slowly. What does a pool of 32 do?
        choose_one:
          - text: The `stat` gets a thread at once, but the last hash finishes no sooner.
            right: true
            why: Nothing queues for a thread any more, but all the hashes share the same two cores.
          - text: Both the `stat` and the last hash finish sooner.
            why: Hashing needs a core, and the default pool already kept both of them busy.
            misconception: pool-runs-js
          - text: Nothing changes, as Node never starts more threads than there are cores.
            why: The pool has as many threads as you ask for, up to 1,024.
      - ask: |
          On a larger machine it runs as a cluster of <<processes>> workers, with `UV_THREADPOOL_SIZE=10`. Each has two worker
          threads that also hash, with `crypto.pbkdf2`. How many hashes can hold a pool thread at once?
        number:
          value: <<processes>>0
          unit: hashes
          why: Count the pools. A process has one, which its worker threads share.
    hints:
      - A thread is a place in the queue, and a core is what does the work. What has a pool of its own, a process or a thread?
    explanation: |
      A larger pool ends the wait *for a thread*. It adds no computing power, so on two cores the hashes take as long in all.

      Each process has one pool, shared with its worker threads. So <<processes>> processes with ten pool threads each can start
      <<processes>>0 hashes at once. Settings that are made for each process multiply, so compare the total with the cores.
wrong:
  size/at-once.yaml:
    why: It expects the `stat` to run at once, and the default pool to be enough.
    told: It has to wait in the queue
    misconception: pool-unbounded
