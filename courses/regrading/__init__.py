"""Grades an exercise's answers again once it, or the simulator, has been fixed."""
