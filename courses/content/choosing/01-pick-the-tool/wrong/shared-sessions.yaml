2: [A database, "One `Map` of sessions, made at the top of a module"]
