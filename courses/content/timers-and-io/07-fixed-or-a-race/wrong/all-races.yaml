1: either
2: either
3: either
4: either
5: either
6: either
