kind: code
title: Who killed the worker?
topic: workers
difficulty: 5
entry: gallery.js
files: {gallery.js: read-only, scanner.js: read-only}
parameters:
  signal: [started, begun, accepted, opened, picked, taken]
scenarios:
  - {name: a crash after the answer, env: {FILES: leaky plain}}
  - {name: a crash before the answer, env: {FILES: poison plain last}}
checks:
  - same: output
    scenarios: [a crash after the answer]
    says: A file that was answered keeps its answer, and the next file is not blamed for the crash.
  - same: output
    scenarios: [a crash before the answer]
    says: A file that kills the worker rejects with the error and is not tried again, and the next file gets a new worker.
  - requires: Worker
    says: The scanner runs in a worker.
hints:
  - When a worker dies, the file in hand is in one of three states. It has not been begun, it has been begun, or it has been answered. Each needs something different.
  - "`error` travels on another channel than the messages, and can overtake them. When it arrives, you cannot yet know which state you are in."
  - In `error`, only remember the error. Decide in `exit`, which follows every message. Reject the file in hand if `<<signal>>` came for it, and otherwise send it again to a new worker.
wrong:
  blames-the-file-in-hand:
    why: The next file was posted to a dying worker, which never began it.
    told: plain failed
  decides-on-error:
    why: The error can overtake `<<signal>>`, so the poisoned file looks as if it was never begun, and is sent again.
    told: A third worker
  tries-again:
    why: Giving every file a second try begins the poisoned one twice, and costs another worker.
    told: A third worker
  a-worker-for-each-file:
    why: No file can harm another, but a healthy worker is thrown away after each.
    told: A third worker
