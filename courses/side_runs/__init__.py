"""Runs of a student's answer that are not graded. They share the playground's queue, so they never delay grading."""
