title: What arrives
question: A playlist is posted, and then changed. How many songs does the worker see, and can it play them?
