title: What the monitor sees
question: The same four hashes, first on the main thread and then on the pool. Which of the two figures changes?
setups: [{}, {}]
