kind: quiz
title: Who uses the pool?
topic: thread-pool
difficulty: 1
parameters:
  load:
    - {jobs: 6, waves: 2}
    - {jobs: 9, waves: 3}
    - {jobs: 11, waves: 3}
    - {jobs: 14, waves: 4}
hints:
  - The pool is for work that the operating system cannot report on through the loop's poll, and for heavy native code.
  - No JavaScript ever runs on it, and no socket needs it. A call that has to ask the system's own resolver does.
  - The size is read for the first job and never again. For the waves, divide by four and round up.
questions:
  - ask: Four slow hashes hold all four pool threads. Which of these calls must wait for one of them?
    choose_all:
      - text: "`fs.promises.readFile('a.txt')`"
        right: true
        why: Opening, measuring, reading and closing the file are each a job on the pool.
      - text: "`dns.lookup('example.com', callback)`"
        right: true
        why: It calls the system's resolver, which blocks, so Node runs it on the pool.
      - text: "`zlib.gzip(data, callback)`"
        right: true
        why: Compression runs on the pool, a chunk at a time.
      - text: "`dns.resolve4('example.com', callback)`"
        why: It asks a name server over a socket, which the loop polls.
        misconception: network-uses-pool
      - text: "`socket.write(data)`"
        why: The loop polls sockets itself, and needs no thread for them.
        misconception: network-uses-pool
      - text: "`fs.watch('uploads', listener)`"
        why: The kernel tells the loop of each change. It is `fs.watchFile` that keeps asking, on the pool.
      - text: "`JSON.parse(text)` inside an async function"
        why: It runs on the calling thread, whatever function it is in.
        misconception: async-is-parallel
  - ask: A program has awaited a file read, and then sets `process.env.UV_THREADPOOL_SIZE = 16`. What happens to the pool?
    choose_one:
      - text: It keeps its four threads.
        right: true
        why: The size is read once, for the first job, and that was the file read.
      - text: It grows to 16 threads at once.
        why: Nothing watches the variable.
        misconception: pool-resizes
      - text: It grows when more than four jobs are waiting.
        why: The pool starts all its threads together, and never adds one.
        misconception: pool-resizes
  - ask: Where is each piece of work done?
    match:
      - text: The hashing in `crypto.pbkdf2`
        match: On a pool thread
        why: The async form hands its hashing to the pool.
      - text: The callback of `crypto.pbkdf2`
        match: On the calling thread
        why: The pool runs no JavaScript. It hands the result back to the loop.
        misconception: pool-runs-js
      - text: The hashing in `crypto.pbkdf2Sync`
        match: On the calling thread
        why: A sync form never uses the pool, and blocks its caller.
      - text: Finding the address for `net.connect(80, 'example.com')`
        match: On a pool thread
        why: Connecting to a name begins with `dns.lookup`. Only what follows is free of the pool.
  - ask: <<load.jobs>> equal hashes are started together on the default pool. In how many waves do they finish?
    number:
      value: <<load.waves>>
      unit: waves
      why: Four run at a time, and a last wave that is not full is still a wave.
      misconception: pool-unbounded
wrong:
  sockets-queue-too.yaml:
    why: Sockets, and the DNS calls that use sockets, are polled by the loop.
    told: The loop polls sockets itself
    misconception: network-uses-pool
  grows-on-request.yaml:
    why: The size is read once.
    told: Nothing watches the variable
    misconception: pool-resizes
  callbacks-on-the-pool.yaml:
    why: Only the native work is done on the pool.
    told: The pool runs no JavaScript
    misconception: pool-runs-js
