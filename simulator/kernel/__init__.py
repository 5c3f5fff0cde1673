"""Virtual time and the threads that take turns in it. Nothing here knows of timers, files or ports."""
