"""Assignments: their terms and scores, sitting them, and the pages on which staff set them."""
