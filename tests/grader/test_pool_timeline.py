"""The expected schedules come from a model of the pool that shares nothing with the simulator."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader import AnswerError, verify
from tests.grader.builders import exercise_of, fill, question_of, quick, said

ITERATIONS = 400_000  # about 52 ms
LETTERS = "ABCDEFG"


def timeline(sizes, threads, fields="ask_for: [place]", more=""):
    calls = "".join(f"require('crypto').pbkdf2('', '', {n * ITERATIONS}, 32, 'sha256', () => {{}});\n" for n in sizes)
    return exercise_of("pool-timeline", f"cores: 8\nenv: {{UV_THREADPOOL_SIZE: {threads}}}\n{fields}", calls + more)


def schedules(sizes, free):
    """Every way to give each job a thread that is free first, as (thread, wave, start)."""
    if not sizes:
        yield ()
        return
    for thread, (time, waves) in enumerate(free):
        if time == min(free)[0]:
            after = [*free[:thread], (time + sizes[0], waves + 1), *free[thread + 1 :]]
            yield from (((thread + 1, waves + 1, time), *rest) for rest in schedules(sizes[1:], after))


def placed(places):
    pairs = zip(LETTERS, places, strict=False)
    return {f"{id_}.{key}": str(n) for id_, place in pairs for key, n in zip(("thread", "wave"), place, strict=False)}


sizes = st.lists(st.integers(1, 3), min_size=3, max_size=6)


@quick
@given(sizes, st.integers(1, 3), st.data())
def test_every_legal_placing_scores_1_and_no_other_does(sizes, threads, data):
    exercise, legal = (
        timeline(sizes, threads),
        [[job[:2] for job in each] for each in schedules(sizes, [(0, 0)] * threads)],
    )
    places = list(data.draw(st.sampled_from(legal)))
    assert fill(exercise, placed(places)).score == 1
    places[data.draw(st.integers(0, len(sizes) - 1))] = data.draw(st.tuples(st.integers(1, threads), st.integers(1, 3)))
    assert (fill(exercise, placed(places)).score == 1) == (places in legal)


@quick
@given(sizes, st.integers(1, 3), st.sampled_from([-25, 25, 60]))
def test_times_follow_from_the_costs_that_are_shown(sizes, threads, error):
    exercise = timeline(sizes, threads, "ask_for: [start, callback]")
    unit = question_of(exercise).calls[0].cost_ms / sizes[0]
    times = {}
    for id_, size, (*_, start) in zip(LETTERS, sizes, next(schedules(sizes, [(0, 0)] * threads)), strict=False):
        times |= {f"{id_}.start": start * unit, f"{id_}.callback": (start + size) * unit}
    assert fill(exercise, {name: f"{time:.0f} ms" for name, time in times.items()}).score == 1
    times["C.callback"] += error
    verdict = fill(exercise, {name: str(time) for name, time in times.items()})
    assert (verdict.score, verdict.feedback[0].blank) == (round(1 - 1 / len(times), 4), "C.callback")


def test_one_misplaced_job_does_not_ruin_the_rest():
    verdict = fill(timeline([3, 1, 1, 1], 2), placed([(1, 1), (2, 1), (1, 2), (2, 3)]))
    assert verdict.score == 0.75
    assert "When C starts, thread 1 is still running A." in said(verdict)


def test_starting_everything_at_once_names_the_misconception():
    verdict = fill(timeline([1, 1, 1], 2, "ask_for: [start]"), {"A.start": "0", "B.start": "0", "C.start": "0"})
    assert verdict.misconceptions == ("pool-unbounded",)
    assert "taken by A, B" in said(verdict)


@pytest.mark.parametrize(("size", "reason"), [(3, "Right"), (2, "misses the deadline"), (4, "fewer than 4")])
def test_the_smallest_pool_that_meets_a_deadline(size, reason):
    verdict = fill(timeline([1] * 6, 1, "ask_for: []\ndeadline_ms: 130"), {"smallest-pool": str(size)})
    assert verdict.score == (size == 3)
    assert reason in said(verdict)


def test_calls_are_listed_in_the_order_of_the_text_not_of_the_run():
    source = "setTimeout(() => require('fs').stat('.', () => {}), 50);\nrequire('fs').access('.', () => {});"
    assert [call.api for call in question_of(exercise_of("pool-timeline", "", source)).calls] == [
        "fs.stat",
        "fs.access",
    ]


def test_a_thread_that_does_not_exist_is_unreadable():
    with pytest.raises(AnswerError, match="A: thread: choose from 1, 2"):
        fill(timeline([1, 1], 2), {"A.thread": "3"})


@pytest.mark.parametrize(
    ("fields", "more", "expected"),
    [
        ("deadline_ms: 100", "", "exercise.yaml:6: deadline_ms: A pool of 1 takes 104 ms, which is too close"),
        ("deadline_ms: 20", "", "No pool meets it"),
        ("tolerance_ms: 40", "", "at least three times this"),
        ("of: zlib", "", "of: The program makes no such call"),
        ("", "require('fs').readFile(__filename, () => {});", "make one trip"),
        ("", "null.x", "does not run to its end"),
    ],
)
def test_an_unclear_question_is_reported(fields, more, expected):
    assert expected in str(verify(timeline([1, 1], 2, fields, more)).problems[0])
