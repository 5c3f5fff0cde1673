"""The calls that a run made on the thread pool, each with all of its trips."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from simulator.spans import Job, jobs
from simulator.trace import JobDelivered, JobQueued, JobStarted, Trace


@dataclass(frozen=True)
class Call:
    trips: tuple[Job, ...]
    first: JobStarted
    end: int  # of its last trip
    callback: JobDelivered

    @property
    def queued(self) -> JobQueued:
        return self.trips[0].queued

    @property
    def cost(self) -> int:
        return sum(trip.queued.cost for trip in self.trips)

    @property
    def wait(self) -> int:
        """For a thread, over all its trips."""
        return sum(trip.started.time - trip.queued.time for trip in self.trips if trip.started)

    @property
    def longest_wait(self) -> int:
        """A moment in the middle of it."""
        waits = [(trip.queued.time, trip.started.time) for trip in self.trips if trip.started]
        return sum(max(waits, key=lambda wait: wait[1] - wait[0])) // 2

    def runs_at(self, time: int) -> bool:
        return any(runs_at(trip, time) for trip in self.trips)


def runs_at(job: Job, time: int) -> bool:
    return job.started is not None and job.started.time <= time and (job.finished is None or time < job.finished.time)


def trips_by_call(trace: Trace) -> list[list[Job]]:
    found: dict[int, list[Job]] = {}
    for job in jobs(trace):
        found.setdefault(job.queued.task, []).append(job)
    return list(found.values())


def calls_of(trace: Trace) -> list[Call]:
    """Those whose result the loop took, in the order they were made."""
    return [
        Call(tuple(trips), trips[0].started, trips[-1].finished.time, trips[-1].delivered)
        for trips in trips_by_call(trace)
        if trips[0].started and trips[-1].finished and trips[-1].delivered
    ]


def is_named(api: str, pattern: str) -> bool:
    """`fs` names all of that module, and `*` stands for anything, as in `*Sync`."""
    return fnmatchcase(api, pattern) or api.startswith(f"{pattern}.")
