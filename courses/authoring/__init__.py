"""Writing exercises in the site, and moving a course in and out of its folder form."""
