kind: code
title: The slow cache
topic: thread-pool
difficulty: 3
entry: service.js
files: {service.js: read-only}
pool_size: 1
checks:
  - same: output
    says: The cache is asked, and its reply is returned.
  - max_pool_wait_ms: 10
    weight: 2
    says: Nothing waits more than 10 ms for a pool thread.
hints:
  - Sockets do not use the pool. But one step comes before the socket can connect, and that does.
  - Before it can connect, Node has to turn `localhost` into an address. It does so for every connection, and remembers nothing.
  - Connect to an address. You can write it down, or look the name up once in `createClient`, while the pool is idle.
wrong:
  leaves-out-the-host:
    why: The default host is the name localhost, which is looked up all the same.
    told: dns.lookup
  looks-up-each-time:
    why: Making the lookup yourself puts it in the same queue.
    told: dns.lookup
  asks-nobody:
    why: The value has to come from the cache.
    told: cache is asked
