"""How far a regrade has got, and whose score it changes."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Q

from courses.assignments import scoring
from courses.assignments.rulings import WHOLE
from courses.assignments.terms import TermsBook
from courses.models import Assignment, Enrolment, Regrade, RegradeItem
from courses.regrading.stages import in_scope
from courses.roster import membership

State = RegradeItem.State


@dataclass(frozen=True)
class Change:
    """In one student's computed score for the exercise, after best or last attempt and any penalty."""

    person: Enrolment
    assignment: Assignment
    before: float | None
    after: float | None
    #: An override, an excusal or a voiding stands in its place.
    is_overruled: bool


def counts(regrade: Regrade) -> dict[str, int]:
    """Of submissions. `done` and `to_do` are about the present stage."""
    different = Q(state__in=[State.DIFFERENT, State.APPLIED])
    found: dict[str, int] = regrade.items.aggregate(
        all=Count("pk"),
        tried=Count("pk", filter=~Q(state=State.WAITING)),
        failed=Count("pk", filter=Q(state=State.FAILED)),
        different=Count("pk", filter=different),
        applied=Count("pk", filter=Q(state=State.APPLIED)),
        outdated=Count("pk", filter=Q(is_outdated=True)),
    )
    done, to_do = ("applied", "different") if regrade.applied_at else ("tried", "all")
    return found | {"done": found[done], "to_do": found[to_do]}


def missed(regrade: Regrade) -> int:
    """Answers to an earlier version that were graded after the dry run began."""
    earlier = in_scope(regrade).filter(version__number__lt=regrade.version.number)
    return earlier.exclude(pk__in=regrade.items.values("submission")).count()


def changes(regrade: Regrade) -> list[Change]:
    """Those who lose come first."""
    course = regrade.version.exercise.course
    rows = regrade.items.exclude(submission__variant__assigned=None).exclude(state=State.WAITING)
    attempts: dict[tuple[int, int], tuple[list[scoring.Attempt], ...]] = defaultdict(lambda: ([], []))
    for student, assigned, at, *scores in rows.values_list(
        "submission__student", "submission__variant__assigned", "submission__submitted_at", "before", "after"
    ):
        for side, score in zip(attempts[student, assigned], scores, strict=True):
            side += [] if score is None else [scoring.Attempt(at, score)]
    touched = {key: sides for key, sides in attempts.items() if sides[0] != sides[1]}

    within = {each.pk: each.assignment for each in regrade.version.exercise.assigned.select_related("assignment")}
    book, found = TermsBook(within.values()), []
    for person in membership.students(course).filter(user__in={student for student, _ in touched}):
        for assigned, assignment in within.items():
            if sides := touched.get((person.user_id, assigned)):
                terms = book.of(assignment, person)
                before, after = (scoring.exercise_score(terms, side) for side in sides)
                rulings = terms.rulings
                is_set = assigned in rulings.scores or WHOLE in rulings.scores
                is_overruled = is_set or rulings.leaves_out(assigned) or terms.is_excused
                found += [Change(person, assignment, before, after, is_overruled)] if before != after else []
    return sorted(found, key=lambda change: (change.after or 0) >= (change.before or 0))
