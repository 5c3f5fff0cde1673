from simulator import Program, explore, simulate

WORKER = "const { Worker, isMainThread, parentPort, workerData } = require('worker_threads');\n"


def program(source, entry="main.js", files=None, **settings):
    return Program({entry: source, **(files or {})}, entry, **settings)


def run(source, **settings):
    return simulate(program(source, **settings))


def printed(source, **settings):
    result = run(source, **settings)
    assert (result.stopped, result.crash) == (None, None)
    return result.stdout.splitlines()


def orders(source, **settings):
    """Each outcome's words, and whether it is rare. The search must be complete."""
    found = explore(program(source, **settings))
    assert found.complete
    return {" ".join(outcome.stdout.split()): outcome.rare for outcome in found.outcomes}
