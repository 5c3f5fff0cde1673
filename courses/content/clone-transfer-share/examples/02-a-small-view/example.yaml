title: A small view
question: Eight bytes of a large array are posted. Find the message in the run. How many bytes does it copy?
