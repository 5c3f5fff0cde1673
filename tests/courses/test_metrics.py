from datetime import timedelta

from django.db.models import F

from courses import grading, metrics
from courses.models import Submission, Verdict
from courses.verdicts import add_verdict


def figures():
    return dict(line.split() for line in metrics.exposition().splitlines() if not line.startswith("#"))


def test_latency_is_to_the_first_verdict_and_only_of_late(predict):
    for seconds in (10, 20, 30, 40):
        grading.grade(pk := predict().pk)
        graded_at = Verdict.objects.get(submission=pk).created_at
        Submission.objects.filter(pk=pk).update(submitted_at=graded_at - timedelta(seconds=seconds))
    Verdict.objects.filter(submission=pk).update(created_at=F("created_at") - timedelta(hours=1))
    for submission in Submission.objects.all():
        add_verdict(submission, submission.verdict.content, "a regrade")

    found = figures()

    assert found["looplab_verdict_latency_samples"] == "3"
    assert [found[f'looplab_verdict_latency_seconds{{quantile="{each}"}}'] for each in (0.5, 0.95)] == ["20.0", "30.0"]
