5:
  - Laying out a PDF in JavaScript, for 400 ms
  - Awaiting a database that takes 400 ms to answer
