title: Four queues
question: Six lines are printed. Guess their order, then step through the run.
