kind: all-outputs
title: Side by side
topic: threads
difficulty: 2
hints:
  - The two hashes run on two pool threads at once. Does anything decide which of them ends first?
  - The callbacks are JavaScript. Can one of them start while the script, or the other callback, is still running?
  - The script's line always comes first. After it, each user's two lines stay together, and either user can be first.
