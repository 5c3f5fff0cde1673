// For a worker's script, if you want one.
