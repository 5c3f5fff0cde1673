"""Assignments, on the caller's own terms."""

from datetime import datetime

from ninja import Query, Router
from pydantic import BaseModel, ConfigDict, Field

from courses.access import SignedInRequest, assignment_or_404, enrolment_or_404
from courses.api.paging import Page, Window
from courses.api.parameters import Slug
from courses.api.refusals import responses
from courses.assignments import sitting, standing
from courses.models import Counts

router = Router(tags=["assignments"])


class Standing(BaseModel):
    """Where you stand in one exercise of an assignment."""

    slug: str
    title: str
    weight: int
    attempts_used: int
    attempts_left: int | None = Field(description="Null if there is no limit.")
    ends_at: datetime = Field(description="The last moment at which your answer is taken.")
    closed: str | None = Field(description="Why no answer is taken. Null while one is.")

    @classmethod
    def of(cls, found: standing.AssignedStanding) -> "Standing":
        return cls(
            slug=found.assigned.exercise.slug,
            title=found.assigned.version.title,
            weight=found.assigned.weight,
            attempts_used=found.attempts_used,
            attempts_left=found.attempts_left,
            ends_at=found.terms.ends_at,
            closed=found.closed,
        )


class Assignment(BaseModel):
    """Its times and limits are yours, after any extension."""

    slug: str
    title: str
    opens_at: datetime | None
    due_at: datetime
    ends_at: datetime = Field(description="The last moment at which your answer is taken.")
    late_penalty: int = Field(description="Percent, for each 24 hours begun after the due time.")
    counts: Counts
    time_limit: int | None = Field(description="In minutes, from your start.")
    is_exam: bool
    must_start: bool = Field(description="It has no exercises for you until you start it.")
    started_at: datetime | None
    exercises: list[Standing]

    @classmethod
    def of(cls, work: standing.AssignmentStanding) -> "Assignment":
        row, terms = work.assignment, work.terms
        return cls(
            slug=row.slug,
            title=row.title,
            opens_at=terms.opens_at,
            due_at=terms.due_at,
            ends_at=terms.ends_at,
            late_penalty=row.late_penalty,
            counts=Counts(row.counts),
            time_limit=terms.minutes if terms.time_limit else None,
            is_exam=row.is_exam,
            must_start=terms.must_start,
            started_at=terms.started_at,
            exercises=[Standing.of(each) for each in work.standings],
        )


class Start(BaseModel):
    model_config = ConfigDict(extra="forbid")

    code: str = Field("", max_length=40, description="An exam's access code.")


@router.get("/courses/{slug:course}/assignments", response=responses({200: Page[Assignment]}))
def assignments(request: SignedInRequest, course: Slug, window: Query[Window]) -> Page[Assignment]:
    """A course's assignments, the soonest due first."""
    works = standing.assignments(enrolment_or_404(request.user, course))
    return Page[Assignment](count=len(works), items=[Assignment.of(work) for work in window.of(works)])


@router.get("/courses/{slug:course}/assignments/{slug:assignment}", response=responses({200: Assignment}))
def assignment(request: SignedInRequest, course: Slug, assignment: Slug) -> Assignment:
    """One assignment, with those of its exercises that you may open."""
    return Assignment.of(assignment_or_404(enrolment_or_404(request.user, course), assignment))


@router.post(
    "/courses/{slug:course}/assignments/{slug:assignment}/start", response=responses({200: Assignment}, 400, 409)
)
def start(request: SignedInRequest, course: Slug, assignment: Slug, given: Start) -> Assignment:
    """Starts an assignment that is timed, drawn or an exam, and with it your clock. Starting again changes nothing."""
    enrolment = enrolment_or_404(request.user, course)
    sitting.start(assignment_or_404(enrolment, assignment).assignment, enrolment, given.code)
    return Assignment.of(assignment_or_404(enrolment, assignment))
