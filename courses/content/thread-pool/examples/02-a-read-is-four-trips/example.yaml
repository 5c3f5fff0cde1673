title: A read is four trips
question: The pool has one thread, and the read is called first. Which line is printed first? Follow the read through the queue.
setups:
  - {pool_size: 1}
