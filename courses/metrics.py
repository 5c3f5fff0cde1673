"""Figures for monitoring, in Prometheus's text format. They are read from the database, so any web host gives them all.

No query reads the graded submissions, but for the newest few.
"""

import math
from collections.abc import Iterator, Mapping
from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.db.models import Count, Min, OuterRef, Subquery
from django.utils import timezone

from courses import queues
from courses.models import Job, State, Submission, Verdict

#: Latency is over the verdicts of this long, among this many of the newest submissions.
WINDOW, SAMPLE = timedelta(minutes=5), 2000
_QUANTILES = (0.5, 0.95, 0.99, 1)


def exposition() -> str:
    return "".join(f"{line}\n" for gauge in (_submissions, _latency, _jobs, _queues) for line in gauge())


def _submissions() -> Iterator[str]:
    states = (State.QUEUED, State.RUNNING, State.FAILED)
    rows = Submission.objects.filter(state__in=states).order_by().values_list("state")
    found = {state: (count, oldest) for state, count, oldest in rows.annotate(Count("pk"), Min("submitted_at"))}
    counts = {f'state="{state}"': found[state][0] if state in found else 0 for state in states}
    yield from _gauge("submissions", "Submissions that wait, are being graded, or ended as a grader error.", counts)
    now = timezone.now()
    oldest = min((oldest for state, (_, oldest) in found.items() if state != State.FAILED), default=now)
    age = {"": (now - oldest).total_seconds()}
    yield from _gauge("oldest_pending_seconds", "How long the oldest submission with no verdict yet has waited.", age)


def _latency() -> Iterator[str]:
    first_verdict = Verdict.objects.filter(submission=OuterRef("pk")).order_by("created_at").values("created_at")[:1]
    newest = Submission.objects.annotate(graded_at=Subquery(first_verdict)).order_by("-pk")[:SAMPLE]
    since = timezone.now() - WINDOW
    times = newest.values_list("submitted_at", "graded_at")
    waits = sorted((graded - submitted).total_seconds() for submitted, graded in times if graded and graded > since)
    quantiles = {f'quantile="{each}"': waits[math.ceil(each * len(waits)) - 1] for each in _QUANTILES if waits}
    yield from _gauge("verdict_latency_seconds", "From submitting to the first verdict, lately.", quantiles)
    yield from _gauge("verdict_latency_samples", "How many verdicts the latency is taken over.", {"": len(waits)})


def _jobs() -> Iterator[str]:
    models = [model for model in apps.get_models() if issubclass(model, Job)]
    counts = {f'kind="{each.__name__}"': each._default_manager.filter(state__in=Job.PENDING).count() for each in models}
    yield from _gauge("jobs_pending", "Ungraded runs, checks and imports that have not finished.", counts)


def _queues() -> Iterator[str]:
    names = {"grading": settings.GRADING_QUEUE, "playground": settings.PLAYGROUND_QUEUE}
    lengths = {}
    for label, name in names.items():
        if (length := queues.length(name)) is None:
            break
        lengths[f'queue="{label}"'] = length
    yield from _gauge("queue_up", "Whether the queue can be reached.", {"": int(len(lengths) == len(names))})
    yield from _gauge("queue_messages", "Messages that no worker has fetched yet.", lengths)


def _gauge(name: str, meaning: str, by_label: Mapping[str, float]) -> Iterator[str]:
    yield f"# HELP looplab_{name} {meaning}"
    yield f"# TYPE looplab_{name} gauge"
    for label, value in by_label.items():
        yield f"looplab_{name}{{{label}}} {value}" if label else f"looplab_{name} {value}"
