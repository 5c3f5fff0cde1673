title: A deadline in a test
question: The test allows 100 ms for one tiny file call. Look at both outcomes. What decides whether it passes?
setups:
  - {pool_size: 1}
