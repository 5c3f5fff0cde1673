kind: code
title: The price comes later
topic: callbacks
difficulty: 2
entry: till.js
files: {till.js: read-only}
checks:
  - same: output
    of: "total *"
    says: Each item in stock gets its total, once, as soon as its look-up ends.
  - same: output
    of: "error *"
    says: An item that is not in stock gets its error, once.
hints:
  - Which runs first, the line that sets `unitPrice` or the line that uses it?
  - You cannot wait for the price inside `totalFor`. Move the work that needs it to where it arrives.
  - Inside the callback of `lookUp`, call `done(error)` if there is an error, and otherwise `done(null, price * quantity)`.
wrong:
  pauses-long-enough:
    why: A pause that outlasts the slowest look-up makes the quick ones wait as long.
    told: "total for cake"
  guesses-the-delay:
    why: A fixed pause is too short for a slow look-up.
    told: NaN
  spins-until-it-comes:
    why: The callback that would end the spin cannot run during it.
    told: was stopped
  answers-twice:
    why: After passing the error on, it goes on to report a total too.
    told: is a line too many
  printed-by-hand:
    why: The till has to print the results.
    told: for the exercise's own code to print
