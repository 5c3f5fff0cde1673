title: A late timer
question: The timer asks for 10 ms. When does it really fire, and what is the thread doing when it falls due?
