1: The limit of three hashes at a time
2: About ten times sooner, as there is one wave instead of ten
