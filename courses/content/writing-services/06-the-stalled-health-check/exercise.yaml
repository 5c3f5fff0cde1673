kind: code
title: The stalled health check
topic: services
difficulty: 3
files: {quote.js: read-only}
requests:
  - 200ms /quote?depth=40
  - 300ms /health
  - 600ms /health
scenarios:
  - name: one quote
  - name: two quotes at once
    hidden: true
    requests: ["200ms /quote?depth=41", "220ms /quote?depth=37", "400ms /health"]
checks:
  - same: responses
    says: Every request gets the same status and body as before.
  - same: work
    says: Each quote is still worked out, once, by quote.js.
  - max_latency_ms: 50
    of: /health
    weight: 2
    says: /health answers within 50 ms, even while a quote is being worked out.
  - max_loop_block_ms: 50
    of: recursion
    says: No quote holds up the main thread, whenever a health check comes.
hints:
  - While `quote` runs, which thread is left to read the next request?
  - A promise or an immediate changes when the work runs, but not which thread runs it.
  - "`new Piscina({ filename })` is a pool of workers, and `pool.run(value)` calls what that file exports in one of them."
wrong:
  in-a-promise:
    why: A promise callback runs on the main thread, so the quote still blocks it.
    told: holds the loop with recursion
    misconception: async-is-parallel
  later:
    why: The quote blocks the loop as before, only after these health checks have passed.
    told: The loop is blocked
  forgets-to-await:
    why: The client is sent the promise, which becomes an empty object.
    told: In the solution it
  printed-by-hand:
    why: The one visible answer is typed in, and no quote is worked out.
    told: should complete
