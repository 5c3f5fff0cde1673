"""The site: people, courses, exercises, submissions and their pages."""
