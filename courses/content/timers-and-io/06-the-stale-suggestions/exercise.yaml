kind: code
title: The stale suggestions
topic: races
difficulty: 3
entry: page.js
files: {page.js: read-only}
parameters:
  shortest: [2, 3, 4]
  most: [2, 3, 4]
scenarios:
  - name: a slow reply
    env: {STEPS: "type sant, type santa, reply 2, reply 1"}
  - name: changes of mind
    env: {STEPS: "type sant, type santa, type sant, reply 1, reply 3, reply 2, type santo, type s, reply 4"}
  - name: steady typing
    hidden: true
    env: {STEPS: "type s, type sa, reply 2, type san, reply 3, type sant, reply 4, type santi, type santo, reply 5, reply 6"}
checks:
  - same: output
    scenarios: [changes of mind, steady typing]
    says: Each input is searched for or clears the list at once, and only the reply to the latest input is shown.
  - same: output
    scenarios: [a slow reply]
    says: A reply that is overtaken does not replace the newer one.
    misconception: io-in-order
hints:
  - You cannot choose the order of the replies. When one arrives, what would you need to know about it?
  - Other inputs can come during the `await`. Remember something before it, and compare it afterwards.
  - Number the inputs, the short ones too. Show a reply only if its number is still the highest.
wrong:
  waits-its-turn:
    why: Showing the replies in order still shows those that are out of date.
    told: a slow reply
    misconception: io-in-order
  compares-the-text:
    why: The same text can be typed twice, and then the older reply passes for the newer.
    told: changes of mind
  forgets-short-inputs:
    why: A short input clears the list, and a reply that was on its way fills it again.
    told: "reply 4: the box does nothing"
