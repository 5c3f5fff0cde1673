title: Tea and toast
question: In what order do the three lines appear, and how long does breakfast take?
