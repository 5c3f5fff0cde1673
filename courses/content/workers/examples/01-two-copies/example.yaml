title: Two copies of one file
question: Both threads add to a variable named visits. Predict the two numbers, then step through each thread.
