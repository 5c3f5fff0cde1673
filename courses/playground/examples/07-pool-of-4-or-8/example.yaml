title: Pool of 4 or 8
question: Six hashes and a tiny file call share the thread pool. How long does the file call wait?
setups:
  - {pool_size: 4, cores: 8}
  - {pool_size: 8, cores: 8}
