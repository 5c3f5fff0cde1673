title: Clone or transfer
question: 40 MB go to a worker. What does each way cost, and what is left with the sender?
setups: [{}, {}]
