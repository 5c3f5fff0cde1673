title: A race
question: This program has two right answers. Switch between the outcomes to see where they part.
