title: One plus one
question: Each thread adds 1 to the same cell. Which totals are possible? Switch between the outcomes.
