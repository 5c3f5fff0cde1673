title: One list for each delay
question: A, B and C are due at 50, 100 and 150 ms, but the loop starts at 200 ms. Predict their order.
