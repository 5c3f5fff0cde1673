kind: quiz
title: Everyone at once
topic: services
difficulty: 1
questions:
  - ask: |
      Support has three complaints about one Node process. Which of them points to a blocked event loop?
    choose_one:
      - text: Every few minutes all users freeze, on every route, and then all get their answers in the same instant.
        right: true
        why: One thread runs every handler. While it is held nobody is served, and the backlog clears in one rush.
      - text: One user finds every page slow, all day. Nobody else does.
        why: The loop cannot be blocked for one user only. Look at that user's connection or data.
      - text: The search page takes two seconds for everyone. Other pages stay fast meanwhile.
        why: Other pages are being served, so the loop is turning. The search is waiting for something.
  - ask: Each of these takes 300 ms inside a request handler. Tick those that hold up every other request.
    choose_all:
      - text: "`JSON.parse(body)`"
        right: true
        why: Parsing is one synchronous call, however large the text.
      - text: "`pattern.test(name)`"
        right: true
        why: A regular expression runs on the thread that calls it, until it has an answer.
      - text: "`fs.readFileSync(path)`"
        right: true
        why: The thread does nothing else until the disk has answered.
      - text: "`await total(orders)`, where `total` is an `async` function that only adds up"
        right: true
        why: "`async` changes how the result comes back. The adding is still done by the main thread."
      - text: "`await fetch(url)`, to a slow server"
        why: Only this handler waits. The loop serves others until the socket has data.
      - text: "`await db.query(sql)`, where the database does the work"
        why: The work is in another process, and the loop is free until the reply arrives.
        misconception: await-blocks
  - ask: |
      At 0 ms a handler starts to compute, and it returns at 800 ms. A request for `/health`, which takes no time to
      answer, arrives at 300 ms. How long does its client wait?
    number:
      value: 500
      tolerance: 10
      unit: ms
      why: A request lies unread from its arrival until the running callback returns.
hints:
  - For each case, ask whether the main thread is doing something, or is free while something else does it.
  - Waiting for a socket leaves the thread free. Any JavaScript, and any call that returns its result directly, holds it.
wrong:
  await-holds-everyone.yaml:
    why: It takes every `await` for a blocked thread, and misses the calls that do block.
    told: the loop is free until the reply arrives
    misconception: await-blocks
