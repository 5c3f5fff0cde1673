"""A student's own grades, as their pages show them, and the class's, as the gradebook does."""

from ninja import Query, Router
from pydantic import BaseModel, Field

from courses.access import SignedInRequest, enrolment_or_404, staff_or_404
from courses.api.paging import Page, Window
from courses.api.parameters import Slug
from courses.api.refusals import responses
from courses.assignments import standing
from courses.gradebook import grades as book
from courses.roster import membership

router = Router(tags=["grades"])


class ExerciseGrade(BaseModel):
    slug: str
    score: float | None = Field(description="From 0 to 1, after any penalty. Null if there is none to show yet.")
    is_left_out: bool = Field(description="It is void, or you are excused from it.")


class OwnGrade(BaseModel):
    assignment: str
    score: float | None = Field(description="From 0 to 1. Null while it is held back, not begun, or excused.")
    out_of: float = Field(description="The assignment's points.")
    is_excused: bool
    exercises: list[ExerciseGrade]

    @classmethod
    def of(cls, work: standing.AssignmentStanding) -> "OwnGrade":
        is_scored = (work.standings or work.has_ended or work.is_overridden) and not work.terms.is_excused
        return cls(
            assignment=work.assignment.slug,
            score=work.score if is_scored else None,
            out_of=work.terms.points,
            is_excused=work.terms.is_excused,
            exercises=[
                ExerciseGrade(
                    slug=each.assigned.exercise.slug,
                    score=each.score if each.shows_score and not each.is_left_out else None,
                    is_left_out=each.is_left_out,
                )
                for each in work.standings
            ],
        )


class Grade(BaseModel):
    assignment: str
    score: float | None = Field(description="From 0 to 1. Null if excused, or if nothing is in and there is time.")
    points: float | None
    out_of: float
    is_excused: bool
    is_late: bool
    is_missing: bool
    is_overridden: bool
    is_waiting: bool = Field(description="Some answer is being graded, or waits for a mark.")

    @classmethod
    def of(cls, grade: book.Grade) -> "Grade":
        return cls(
            assignment=grade.terms.assignment.slug,
            score=grade.score,
            points=grade.points,
            out_of=grade.terms.points,
            is_excused=grade.terms.is_excused,
            is_late=grade.is_late,
            is_missing=grade.is_missing,
            is_overridden=grade.is_overridden,
            is_waiting=grade.is_waiting,
        )


class StudentGrades(BaseModel):
    username: str
    name: str
    email: str
    student_id: str
    section: str | None
    total: float | None = Field(description="From 0 to 1, over the assignments that have a score.")
    grades: list[Grade]

    @classmethod
    def of(cls, row: book.Row) -> "StudentGrades":
        person = row.person
        return cls(
            username=person.user.username,
            name=person.display_name,
            email=person.email,
            student_id=person.student_id,
            section=person.section.name if person.section else None,
            total=row.total,
            grades=[Grade.of(each) for each in row.grades],
        )


@router.get("/courses/{slug:course}/grades", response=responses({200: Page[OwnGrade]}))
def grades(request: SignedInRequest, course: Slug, window: Query[Window]) -> Page[OwnGrade]:
    """Your own grade in each assignment."""
    works = standing.assignments(enrolment_or_404(request.user, course))
    return Page[OwnGrade](count=len(works), items=[OwnGrade.of(work) for work in window.of(works)])


@router.get("/courses/{slug:course}/gradebook", response=responses({200: Page[StudentGrades]}))
def gradebook(request: SignedInRequest, course: Slug, window: Query[Window]) -> Page[StudentGrades]:
    """For staff: the grades of every student who has not dropped, by name."""
    taught = staff_or_404(request.user, course).course
    people = membership.students(taught).filter(dropped_at=None)
    rows = book.Gradebook(list(taught.assignments.all()), window.of(people)).rows
    return Page[StudentGrades](count=people.count(), items=[StudentGrades.of(row) for row in rows])
