"""What a class's answers say about its exercises and its students. Staff and the dropped are left out."""
