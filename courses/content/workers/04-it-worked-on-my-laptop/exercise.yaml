kind: quiz
title: It worked on my laptop
topic: workers
difficulty: 2
questions:
  - ask: "`/srv/app/main.js` calls `new Worker('./resize.js')`. The service is started from `/` with `node /srv/app/main.js`. What happens?"
    choose_one:
      - text: The Worker emits error, because there is no /resize.js
        right: true
        why: A relative path is resolved against the working directory, and the file is loaded later, on the new thread.
      - text: It runs /srv/app/resize.js
        why: That is how require resolves a path. new Worker starts from the working directory.
      - text: "new Worker throws, because there is no /resize.js"
        why: The constructor does not look for the file. The new thread does, and by then the constructor has returned.
  - ask: The main script has ended, and only one worker is left. In which cases does the process stay alive?
    choose_all:
      - text: The worker is idle, with a listener from parentPort.on('message', ...)
        right: true
        why: The listener keeps the worker alive, and the worker keeps the process alive.
      - text: The worker is still computing, and the parent has no listener on it
        right: true
        why: A running worker counts, whether or not anyone listens to it.
      - text: The worker's script used parentPort.once('message', ...), and has answered that message
        why: With the listener gone, the worker's loop has nothing left, so the worker exits.
      - text: The worker is still computing, and the last thing that the parent did was worker.unref()
        why: An unref'd worker does not count. The process exits and takes the worker with it.
  - ask: A worker takes 20 ms of CPU to start. A job takes 2 ms. How much CPU do 100 jobs take with a new worker for each?
    number: {value: 2200, tolerance: 0, unit: ms, why: Each job pays for a start-up as well as for its own work.}
  - ask: And on a pool of 4 workers, counting their start-up? Leave out the cost of messages.
    number: {value: 280, tolerance: 0, unit: ms, why: The start-ups are paid once for each worker. Every job still costs its own work.}
  - ask: Which of these hold up the main loop, and so can gain from a pool of workers?
    choose_all:
      - text: Laying out a PDF in JavaScript, for 400 ms
        right: true
        why: It is computation on the main thread, and a worker takes it elsewhere.
      - text: Scoring a chess position by deep recursion
        right: true
        why: It is computation on the main thread, with little data to send either way.
      - text: Awaiting a database that takes 400 ms to answer
        why: The loop is free while it waits for a socket. A worker would wait just as long.
        misconception: worker-for-io
      - text: Awaiting zlib.gzip on a large log
        why: It already runs on the thread pool. A worker would hand it to that same pool.
        misconception: worker-for-io
hints:
  - For the path, ask who opens the file and when. For staying alive, ask first what keeps the worker's own loop turning.
  - A pool pays for each start-up once. A worker helps only with work that would otherwise keep the main thread busy.
wrong:
  anything-slow.yaml:
    why: Waiting for a socket does not hold up the loop.
    told: would wait just as long
    misconception: worker-for-io
