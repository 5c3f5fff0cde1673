kind: code
title: The tag that froze the shop
topic: services
difficulty: 4
entry: check.js
files: {check.js: read-only}
scenarios:
  - name: everyday tags
    env: {TAGS: "sale,red-shoes,size-42-wide,shoes-,-shoes,red--shoes,Red,a"}
  - name: the tag from the incident
    env: {TAGS: "extraordinarilycomfortablewalkingshoes,extraordinarilycomfortablewalkingshoes!"}
  - name: other short tags
    hidden: true
    env: {TAGS: ",-,7,a-,a--,a-b-,a-b-c-d,a b,a_b,a-B,é,9-9"}
  - name: other long tags
    hidden: true
    env:
      TAGS: "a-aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa--,\
        11111111111111111111111111111111111111111111111111-22222222222222222222222222222222222222222222222222-,\
        ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-ab-?"
checks:
  - same: output
    says: The same tags are valid as before, and each gets its answer, however long it is.
  - max_loop_block_ms: 25
    says: The loop is never blocked for more than 25 ms.
hints:
  - The hyphen is optional. In how many ways can the group, repeated, cover `abcd`? The engine tries them all before it says no.
  - Say in words what is valid, including what may come last. Then write it so that each character can be matched in one way only.
  - Match one word. Then repeat a group that *must* begin with a hyphen. Then allow one more hyphen.
wrong:
  caps-the-length:
    why: Long tags that were valid are now refused.
    told: "walkingshoes: invalid"
  lazy-quantifier:
    why: A lazy quantifier tries the same splits in another order.
    told: ran for longer than the simulator allows
  no-last-hyphen:
    why: It is fast, but the old pattern allowed a hyphen at the end.
    told: "shoes-: invalid"
