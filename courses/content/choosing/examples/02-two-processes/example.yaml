title: Two processes
question: The primary stores a session and then forks. Does the worker find it?
