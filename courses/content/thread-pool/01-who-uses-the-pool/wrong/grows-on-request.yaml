2: It grows to 16 threads at once.
