"""Finding other schedules. It knows times and comparisons, not Node."""
