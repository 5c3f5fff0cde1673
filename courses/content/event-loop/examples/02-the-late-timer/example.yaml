title: The late timer
question: The timer asks for 50 ms. Find on the timeline when it really runs.
