"""Node's modules, each paired with a file of the same name in guest/node/."""
