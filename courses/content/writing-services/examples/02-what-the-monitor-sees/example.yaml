title: What the monitor sees
question: The same four hashes, first on the main thread and then on the pool. The stat is late both times. Does the monitor notice?
setups: [{}, {}]
