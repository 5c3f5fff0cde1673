kind: quiz
title: Does poll sleep?
topic: event-loop
difficulty: 3
parameters:
  near:
    - {delay: 300, busy: 120, left: 180}
    - {delay: 400, busy: 150, left: 250}
    - {delay: 500, busy: 80, left: 420}
    - {delay: 600, busy: 250, left: 350}
    - {delay: 700, busy: 60, left: 640}
  far: {from: 900, to: 1500, step: 100}
  client: {from: 200, to: 800, step: 50}
  metrics: {from: 100, to: 450, step: 50}
hints:
  - Poll sleeps only if nothing else is ready to run, and only until the nearest timer is due or some I/O arrives.
  - A timer counts from when it was set, so time that the script spends afterwards is time that poll does not sleep.
  - "`unref()` changes whether the process stays for a timer. It does not change when the timer is due."
questions:
  - ask: |
      A script sets timers of <<far>> ms and <<near.delay>> ms, then computes for <<near.busy>> ms and ends.
      How long does the loop sleep in poll before it runs a callback?
    number:
      value: <<near.left>>
      tolerance: 5
      unit: ms
      why: Poll sleeps for what is left of the nearest timer's delay.
  - ask: A script sets a timer of <<far>> ms and an immediate, and ends. How long does the loop sleep before it runs a callback?
    number:
      value: 0
      unit: ms
      why: An immediate must not be kept waiting, and its phase comes after poll.
  - ask: |
      A server is asleep in poll, with one timer that is due in <<far>> ms. A client connects after <<client>> ms.
      How long does that sleep last in all?
    number:
      value: <<client>>
      tolerance: 5
      unit: ms
      why: The timer only sets the longest sleep. The operating system wakes the loop when a socket has news.
  - ask: |
      A server that nobody calls has just set a timer of <<far>> ms, and an unref'd one of <<metrics>> ms.
      How long does its next poll sleep?
    number:
      value: <<metrics>>
      tolerance: 5
      unit: ms
      why: While something keeps the loop alive, unref'd timers fire on time like any others.
  - ask: A server has no clients and no timers. What does its main thread do?
    choose_one:
      - text: It sleeps in poll, with no time limit
        right: true
        why: The operating system will wake it, so it uses no CPU until then.
      - text: It goes round the phases as fast as it can
        why: That happens only while there is always something to run, such as an immediate that sets itself again.
      - text: It wakes every millisecond to look for clients
        why: It need not look. epoll, kqueue or IOCP wakes it when a client comes.
      - text: It ends the process, as there is nothing to run
        why: A listening server keeps the loop alive.
wrong:
  the-whole-delay.yaml:
    why: It counts the delay from the start of the sleep.
    told: what is left of the nearest timer's delay
  unref-is-ignored.yaml:
    why: It takes poll to overlook unref'd timers.
    told: unref'd timers fire on time
