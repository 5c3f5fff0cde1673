number: 6
title: Clone, transfer and share
summary: Choose how data crosses between threads, know what it costs, and keep shared memory free of races.
assignment:
  a-sealed-envelope: 1
  ten-megabytes: 2
  the-invoice-comes-back-blank: 2
  copied-moved-or-shared: 2
  take-a-number: 2
  only-the-header: 3
