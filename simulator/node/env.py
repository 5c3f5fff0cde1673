"""process.env, and the other facts that a program can ask about its machine."""

from simulator.isolate import Isolate
from simulator.ops import op


class Environment:
    def __init__(self, isolate: Isolate) -> None:
        #: The main thread's are the process's own. A worker has a copy, unless it shares its parent's.
        self.variables = isolate.home.env


@op("env.get")
def get(isolate: Isolate, name: str) -> str | None:
    return isolate.part(Environment).variables.get(name)


@op("env.names")
def names(isolate: Isolate) -> list[str]:
    return list(isolate.part(Environment).variables)


@op("env.set")
def assign(isolate: Isolate, name: str, value: str | None) -> None:
    variables = isolate.part(Environment).variables
    if value is None:
        variables.pop(name, None)
    else:
        isolate.process.hold(len(name) + len(value))
        variables[name] = value


@op("cores")
def cores(isolate: Isolate) -> int:
    return isolate.process.program.cores


@op("random")
def seed(isolate: Isolate) -> int:
    """The seed of this thread's random numbers. Asking means that other runs may differ in ways we cannot list."""
    return isolate.process.use_randomness(isolate)
