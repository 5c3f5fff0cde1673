title: A new worker or a kept one
question: Three tiny jobs get a worker each, or share one. Where does the time go?
setups: [{}, {}]
