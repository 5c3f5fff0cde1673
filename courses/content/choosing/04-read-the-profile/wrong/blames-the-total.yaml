1: "`handleReport`"
2: 2218
