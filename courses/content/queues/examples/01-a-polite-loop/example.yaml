title: A polite loop?
question: The loop awaits after every row. After which row does the immediate get in?
