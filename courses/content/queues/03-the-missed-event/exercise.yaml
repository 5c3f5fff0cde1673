kind: code
title: The missed event
topic: ticks
difficulty: 2
entry: app.js
files: {app.js: read-only}
hints:
  - The `emit` has to happen after the constructor has returned and the script has ended. What runs just then?
  - An immediate is too late, as it waits for the loop. An async function with no `await` is too soon.
  - Put the `emit` in an arrow function, and give that to `process.nextTick`.
wrong:
  async-starts-at-once:
    why: An async function runs at once, so there is still no listener.
    told: Line 2 of the output should be “ready”
  immediate-is-too-late:
    why: Its immediate is behind the one that the script has set.
    told: another one is ahead of it
  printed-by-hand:
    why: The app has to print the lines.
    told: for the exercise's own code to print
  an-earlier-immediate:
    why: The order is right, but the event comes in the loop's first turn.
    told: It should be printed under the main script
