title: Two visitors
question: Two visits are counted, on one thread. What is the total? Look at what runs during each await.
