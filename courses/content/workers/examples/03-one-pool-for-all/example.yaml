title: One pool for all
question: A worker does the hashing, and the main thread only asks about a file. Does it have to wait?
setups:
  - {pool_size: 4, cores: 8}
