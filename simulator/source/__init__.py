"""The one pass over a program's source, which marks what the engine hides."""
