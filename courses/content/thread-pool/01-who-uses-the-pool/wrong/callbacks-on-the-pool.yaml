3: {1: On a pool thread, 2: On a pool thread, 3: On the calling thread, 4: On a pool thread}
