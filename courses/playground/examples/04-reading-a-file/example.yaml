title: Reading a file
question: One call makes several trips to the thread pool. Count them, and see what runs after the callback.
