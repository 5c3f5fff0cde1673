kind: code
title: The export that ate the memory
topic: services
difficulty: 2
entry: nightly.js
files: {nightly.js: hidden}
scenarios:
  - name: 60 pages
    env: {PAGES: 60}
  - name: another number of pages
    hidden: true
    env: {PAGES: 47}
checks:
  - same: output
    says: Every page is saved in order, without being hoarded, before the promise resolves.
  - max_bytes_buffered: 250000
    weight: 2
    says: At most 250 kB wait in streams at one time.
hints:
  - What does `write` return, and what does the stream do with a chunk that it has no room for?
  - "`once(disk, 'drain')`, from `node:events`, is a promise for the moment when the buffer is empty."
  - "`pipeline`, from `node:stream/promises`, takes an iterable as its source and does the waiting for you."
wrong:
  awaits-a-boolean:
    why: "`write` returns a boolean, so awaiting it waits for nothing."
    told: bytes wait in streams
    misconception: write-always-ok
  stops-when-full:
    why: A full buffer means pause, and this gives up.
    told: 3 pages saved
  printed-by-hand:
    why: Nothing is saved.
    told: for the exercise's own code to print
