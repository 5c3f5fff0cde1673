2: Both
