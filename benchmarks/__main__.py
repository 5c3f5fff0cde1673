"""`make bench`: every benchmark, or those named, as in `python -m benchmarks scaling`."""

from argparse import ArgumentParser
from importlib import import_module

from benchmarks.measure import Options

#: These draw a workload, and take the options.
OF_A_CLASS = ("rush", "workers", "regrade")
NAMES = (*OF_A_CLASS, "against_node", "scaling", "limits", "viewer", "grading", "latency", "gradebook")

parser = ArgumentParser("python -m benchmarks")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"by default all of: {', '.join(NAMES)}")
parser.add_argument("--seed", type=int, default=1, help=f"draws another workload for {', '.join(OF_A_CLASS)}")
parser.add_argument("--scale", type=float, default=1, help="0.1 runs those at a tenth of their size")
given = parser.parse_args()
if unknown := set(given.names) - set(NAMES):
    parser.error(f"There is no benchmark named {min(unknown)!r}. Choose from: {', '.join(NAMES)}.")
if not 0 < given.scale <= 1:
    parser.error("The scale is above 0, and at most 1.")
for name in given.names or NAMES:
    main = import_module(f"benchmarks.{name}").main
    main(Options(given.seed, given.scale)) if name in OF_A_CLASS else main()
