title: Waiting together
question: Three calls to other servers take 100 ms each. How long does each version take, and how much of that is the thread busy?
setups: [{}, {}]
