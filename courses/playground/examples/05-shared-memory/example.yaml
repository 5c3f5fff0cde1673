title: Shared memory
question: A worker sleeps until the main thread writes to memory that both can see. What is copied?
