"""The built-in course's units: their lessons, examples and ready-made assignments."""
