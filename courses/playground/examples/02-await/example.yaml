title: Await
question: Two async functions take turns. Where does each one pause, and what wakes it?
