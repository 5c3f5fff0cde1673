"""The whole class's scores: shown, overridden and exported."""
