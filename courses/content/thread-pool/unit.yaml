number: 4
title: The thread pool
summary: Work out when a call gets one of Node's pool threads, and keep slow jobs from starving quick ones.
assignment:
  waves: 1
  more-threads-than-cores: 1
  the-slow-first-request: 3
  the-back-of-the-queue: 2
  nobody-is-waiting: 3
