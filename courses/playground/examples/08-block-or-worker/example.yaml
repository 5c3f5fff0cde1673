title: Block or use a worker
question: A heartbeat is due every 50 ms while a number is worked out. Which version keeps it beating?
setups: [{}, {}]
