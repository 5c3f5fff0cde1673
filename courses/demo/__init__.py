"""A course of sample students to look around in."""
