"""The HTTP API. It holds no rules: it calls the same functions as the pages, and gives their results a shape."""
