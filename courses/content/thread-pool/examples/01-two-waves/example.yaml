title: Two waves
question: Six equal hashes are started together. When does the fifth get a thread, and what does the main thread do meanwhile?
setups:
  - {pool_size: 4, cores: 8}
