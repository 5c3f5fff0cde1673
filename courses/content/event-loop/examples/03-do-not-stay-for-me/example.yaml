title: Do not stay for me
question: Nobody clears the interval. How many times does it beat?
