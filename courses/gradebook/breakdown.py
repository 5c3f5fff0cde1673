"""How one student's grade in one assignment comes about."""

from dataclasses import dataclass

from courses.assignments import scoring
from courses.gradebook.grades import Grade
from courses.models import AssignedExercise, Enrolment, Submission


@dataclass(frozen=True)
class Handed:
    submission: Submission
    counts: bool
    penalty: float
    is_after_close: bool


@dataclass(frozen=True)
class Line:
    assigned: AssignedExercise
    computed: float | None
    override: float | None
    is_excused: bool
    is_void: bool
    handed: list[Handed]


def lines(grade: Grade, person: Enrolment) -> list[Line]:
    """One for each exercise that the student was given."""
    terms, rulings = grade.terms, grade.terms.rulings
    submissions = person.user.submissions.filter(variant__assigned__assignment=terms.assignment)
    submissions = submissions.select_related("verdict", "variant").defer("answer", "verdict__result", "variant__data")

    def line(assigned: AssignedExercise) -> Line:
        attempts = grade.attempts.get(assigned.pk, ())
        counted = scoring.counted(terms, attempts)
        handed = [
            Handed(
                each,
                counts=bool(counted and each.submitted_at == counted.submitted_at),
                penalty=scoring.penalty(terms, each.submitted_at),
                is_after_close=each.submitted_at > terms.closes_at,
            )
            for each in submissions
            if each.variant.assigned_id == assigned.pk
        ]
        computed, pk = scoring.exercise_score(terms, attempts), assigned.pk
        return Line(assigned, computed, rulings.scores.get(pk), pk in rulings.excused, pk in rulings.void, handed)

    given = terms.assignment.assigned.filter(pk__in=terms.weights).select_related("version").defer("version__files")
    return list(map(line, given))
