"""`make bench`: every benchmark, or those named, as in `python -m benchmarks scaling`."""

import sys
from importlib import import_module

NAMES = ("against_node", "scaling", "limits", "viewer", "grading", "latency", "gradebook")

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"There is no benchmark named {name!r}. Choose from: {', '.join(NAMES)}.")
    import_module(f"benchmarks.{name}").main()
