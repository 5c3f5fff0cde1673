kind: quiz
title: Pick the tool
topic: choosing
difficulty: 1
questions:
  - ask: Match each service with the first thing to try.
    weight: 3
    match:
      - text: A page calls three other services, one after another, though none needs another's answer.
        match: Overlap the waits
        why: Nothing in this process is working during that time.
        misconception: worker-for-io
      - text: File reads queue behind bursts of six `scrypt` calls. Twelve of sixteen cores are idle.
        match: A larger thread pool
        why: The reads wait for one of four threads, while cores are free.
      - text: One route lays out a chart in JavaScript for 400 ms, and all the others stall meanwhile.
        match: Worker threads
        why: The work is JavaScript, it comes in long pieces, and the client waits for the result.
        misconception: pool-runs-js
      - text: No handler takes over 2 ms, but there are so many that one core is full. Seven are idle.
        match: A cluster
        why: There is no single heavy piece to move away. The loop itself is too little.
      - text: Converting a video takes ten minutes, and must not be lost when you deploy.
        match: An outside job queue
        why: Whatever lives in this process ends with it.
  - ask: Which of these can two cluster workers both use?
    choose_all:
      - text: The port that they listen on
        right: true
        why: The primary accepts the connections and deals them out.
      - text: A database
        right: true
        why: It is outside both processes, which is why shared state belongs there.
      - text: One `Map` of sessions, made at the top of a module
        why: Each process loads the module, and makes a `Map` of its own.
        misconception: cluster-shares
      - text: One `SharedArrayBuffer`
        why: It can be shared between the threads of one process only.
        misconception: cluster-shares
hints:
  - For each service, ask whether the time goes on waiting or on computing, and on which thread.
  - The pool runs Node's own slow calls. Workers run your JavaScript. A cluster copies the whole server. Only a queue outlives it.
wrong:
  shared-sessions.yaml:
    why: It takes cluster workers for threads with common variables.
    told: makes a `Map` of its own
    misconception: cluster-shares
