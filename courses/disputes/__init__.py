"""A student reports a problem with a verdict, and staff settle it."""
