"""What a class hands in, over the whole built-in course: 30% code, and half of the answers repeating another's."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import Any

import grader
from benchmarks import made_up
from benchmarks.measure import processes
from courses import fingerprints
from courses.course_folder import Entry, read_entries
from courses.folders import BUILT_IN_FOLDER
from grader.parameters import draw

CODE_SHARE = 0.3
#: How many new answers are tried for an exercise, before it is taken to have run out of them.
_TRIES = 25
#: How many seeds are tried for another variant with the same parameters.
_SEEDS = 2_000

Json = dict[str, Any]


@dataclass(frozen=True)
class Work:
    """One submission."""

    slug: str
    is_code: bool
    variant: Json
    answer: Json
    #: What `grader.grade` says of it.
    verdict: Json = field(default_factory=dict)

    @property
    def instance(self) -> grader.Instance:
        return grader.instantiate(course()[self.slug].content, grader.Variant.from_json(self.variant))

    @property
    def wording(self) -> tuple[str, ...]:
        """Alike for answers to one exercise that say the same, whichever variant they are to."""
        return self.slug, *map(fingerprints.essence, grader.Answer.from_json(self.answer).parts.values())


@cache
def course() -> dict[str, Entry]:
    return {entry.slug: entry for entry in read_entries(BUILT_IN_FOLDER)[0] if entry.content}


@cache
def graded(count: int, seed: int) -> list[Work]:
    """In the order in which it is handed in."""
    by_exercise = defaultdict(list)
    for each in drawn(count, seed):
        by_exercise[each.slug].append(each)
    with processes(2) as pool:
        work = [each for share in pool.map(_with_verdicts, by_exercise.values()) for each in share]
    Random(seed).shuffle(work)
    return work


def drawn(count: int, seed: int) -> list[Work]:
    chance, code = Random(seed), round(count * CODE_SHARE)
    return [*_draw(code, True, chance), *_draw(count - code, False, chance)]


def describe(work: list[Work]) -> str:
    def share(number: int) -> str:
        return f"{number / len(work):.0%}"

    programs = {(each.slug, fingerprints.digest(each.variant | {"seed": 0, "questions": 0})) for each in work}
    return (
        f"{len(work):,} answers to {len(programs):,} programs of {len({each.slug for each in work})} exercises: "
        f"{share(sum(each.is_code for each in work))} code, {share(len({each.wording for each in work}))} distinct, "
        f"{share(sum(each.verdict['status'] == grader.Status.CORRECT for each in work))} right"
    )


def _draw(count: int, is_code: bool, chance: Random) -> Iterator[Work]:
    """Few answers to a question can be right, so a class repeats those most."""
    slugs = [slug for slug, entry in course().items() if _has_code(entry.content) == is_code]
    seen: set[tuple[str, ...]] = set()
    first: dict[bool, list[Work]] = {True: [], False: []}  # by whether it is meant to be right
    while len(seen) < count - count // 2:
        slug = chance.choice(slugs)
        for _ in range(_TRIES):
            is_right = chance.random() < 0.5
            if (work := _new(slug, is_code, is_right, chance)) and work.wording not in seen:
                seen.add(work.wording)
                first[is_right].append(work)
                yield work
                break
        else:
            slugs.remove(slug)
    for _ in range(count // 2):
        yield _repeat(chance.choice(first[chance.random() < 2 / 3] or [*first[True], *first[False]]), chance)


def _has_code(exercise: grader.Exercise) -> bool:
    if exercise.kind != "parts":
        return exercise.kind == "code"
    return any(question.kind == "code" for question in grader.make_variant(exercise).questions.values())


def _new(slug: str, is_code: bool, is_right: bool, chance: Random) -> Work | None:
    exercise = course()[slug].content
    try:
        variant = grader.make_variant(exercise, chance.getrandbits(31))
        instance = grader.instantiate(exercise, variant)
        grader.check_answer(instance, answer := made_up.answer(instance, is_right, chance))
    except (grader.ExerciseError, grader.AnswerError):  # the site would not deal that variant, or take that answer
        return None
    return Work(slug, is_code, variant.to_json(), answer.to_json())


def _repeat(work: Work, chance: Random) -> Work:
    """From a student with a seed of their own that gives the same program. If there is none, with the same seed."""
    exercise = course()[work.slug].content
    for _ in range(0 if exercise.variation.generated else _SEEDS):
        if draw(exercise.variation.parameters, seed := chance.getrandbits(31)) == work.variant["parameters"]:
            again = replace(work, variant=grader.make_variant(exercise, seed).to_json())
            with suppress(grader.AnswerError):
                grader.check_answer(again.instance, grader.Answer.from_json(again.answer))
                return again
    return work


def _with_verdicts(share: list[Work]) -> list[Work]:
    verdicts: dict[str, Json] = {}
    for key, each in (
        keyed := [(fingerprints.digest([each.variant | {"seed": 0}, each.answer]), each) for each in share]
    ):
        if key not in verdicts:
            verdicts[key] = grader.grade(each.instance, grader.Answer.from_json(each.answer)).to_json()
    return [replace(each, verdict=verdicts[key]) for key, each in keyed]
