title: Two cores, two threads or four
question: Four hashes run on two cores. Compare the two pools. When does the first hash end, and when the last?
setups:
  - {pool_size: 2, cores: 2}
  - {pool_size: 4, cores: 2}
