kind: quiz
title: Who does the work?
topic: threads
difficulty: 1
hints:
  - Keep two things apart. One is who does the slow part, and the other is who runs your callback afterwards.
  - Only the main thread and workers ever run your JavaScript. The pool does file calls, and the operating system watches sockets.
  - More cores help only if two threads have something to compute at the same instant.
questions:
  - ask: A server with no workers is running. Who does each of these?
    match:
      - text: Reading the disk for `fs.readFile`
        match: A thread of libuv's pool
        why: A file call blocks whoever makes it, so the main thread hands it over.
      - text: Running the callback of `fs.readFile`
        match: The main thread
        why: The callback is JavaScript, and runs on the thread that asked for the file.
      - text: Watching 5,000 quiet sockets for data
        match: The operating system
        why: The loop learns in one call which sockets have news. None of them needs a thread.
      - text: Compiling a hot function in the background
        match: A helper thread of V8
        why: The engine has threads of its own for compiling and for collecting garbage.
  - ask: What does libuv use on each system to learn of network events?
    match:
      - {text: Linux, match: epoll, why: On Linux the poll phase sleeps in a call to epoll.}
      - {text: macOS and BSD, match: kqueue, why: These systems have kqueue.}
      - {text: Windows, match: IOCP, why: Windows has I/O completion ports.}
  - ask: A process monitor shows 11 threads in a Node process that has started no workers. How many of them run its JavaScript?
    number:
      value: 1
      unit: threads
      why: Only the main thread does. The rest are the pool's, V8's and Node's helpers.
  - ask: A script with no workers moves from one core to eight equally fast ones. Which of these gets much faster?
    choose_one:
      - text: Four slow hashes, started together with the asynchronous `crypto.pbkdf2`
        right: true
        why: They run on four pool threads, which can now have a core each. That is parallelism.
      - text: Four slow JavaScript functions, each started by its own `setTimeout`
        why: A timer changes when a function runs, not where. All four take turns on the main thread.
      - text: Four requests to a slow server, sent together
        why: The waits already overlapped on one core. Concurrency needs no more than that.
      - text: Four slow JavaScript functions, each in the callback of an `fs.readFile`
        why: The pool only reads the files. The callbacks take turns on the main thread.
        misconception: pool-runs-js
wrong:
  callbacks-on-the-pool.yaml:
    why: It takes the pool to run the callbacks of its jobs.
    told: The pool only reads the files
    misconception: pool-runs-js
