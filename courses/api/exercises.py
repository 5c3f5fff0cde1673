"""Courses, their exercises, and a student's own variant of one."""

from dataclasses import replace

from django.http import Http404
from ninja import Query, Router
from pydantic import BaseModel, ConfigDict, Field

import grader
from courses import offering, progress, variants
from courses.access import SignedInRequest, enrolment_or_404, own_variant_or_404
from courses.api.assignments import Standing
from courses.api.paging import Page, Window
from courses.api.parameters import Id, Slug
from courses.api.refusals import responses
from courses.assignments.standing import standing_in
from courses.drafts import Draft
from courses.models import Role, Variant
from courses.sheets import Hints as SheetHints
from courses.sheets import PartSheet, sheet_of
from courses.views.results import shown_explanations

router = Router(tags=["exercises"])


class Course(BaseModel):
    slug: str
    title: str
    role: Role
    time_zone: str
    is_archived: bool


class ListedExercise(BaseModel):
    slug: str
    title: str
    kind: str
    topic: str
    unit: str
    attempts: int
    is_solved: bool


class Hints(BaseModel):
    shown: tuple[str, ...] = Field(description="Markdown. Only those that have been asked for.")
    left: int

    @classmethod
    def of(cls, hints: SheetHints) -> "Hints":
        return cls(shown=hints.shown, left=hints.left)


class Part(BaseModel):
    id: str = Field(description="`main` in an exercise without parts.")
    kind: str = Field(description="Says which shape `question` has.")
    title: str
    prompt: str = Field(description="Markdown, not sanitised.")
    share: float = Field(description="Of the exercise's score, from 0 to 1.")
    program: grader.StudentView | None
    question: (
        grader.PredictionQuestion
        | grader.OutputsQuestion
        | grader.TimelineQuestion
        | grader.TransferQuestion
        | grader.QuizQuestion
        | grader.CodeQuestion
        | grader.WrittenQuestion
    )
    blanks: tuple[grader.Blank, ...] = Field(description="Every blank in `question`.")
    hints: Hints

    @classmethod
    def of(cls, sheet: PartSheet) -> "Part":
        part = sheet.part
        shown = {name: getattr(part, name) for name in ("id", "kind", "title", "prompt", "question")}
        shown["program"] = part.program and replace(part.program, env=dict(part.program.env))  # JSON takes no proxy
        return cls(**shown, share=sheet.share, blanks=part.question.blanks, hints=Hints.of(sheet.hints))


class Explanation(BaseModel):
    title: str
    text: str = Field(description="Markdown, not sanitised.")


class Exercise(BaseModel):
    """Your own variant of an exercise."""

    variant: int = Field(description="Submit to this.")
    course: str
    slug: str
    assignment: str | None = Field(description="Null in practice.")
    standing: Standing | None
    title: str
    prompt: str = Field(description="Markdown, not sanitised.")
    parts: list[Part]
    hints: Hints
    explanations: list[Explanation] = Field(description="Empty until they are revealed.")

    @classmethod
    def of(cls, variant: Variant) -> "Exercise":
        standing = standing_in(variant.student, variant.assigned_id) if variant.assigned_id else None
        sheet, exercise = sheet_of(variant, Draft()), variant.version.exercise
        explanations = shown_explanations(variant, variant.student)
        return cls(
            variant=variant.pk,
            course=exercise.course.slug,
            slug=exercise.slug,
            assignment=standing.terms.assignment.slug if standing else None,
            standing=Standing.of(standing) if standing else None,
            title=variant.version.title,
            prompt=sheet.prompt,
            parts=[Part.of(each) for each in sheet.parts],
            hints=Hints.of(sheet.hints),
            explanations=[Explanation(title=title, text=text) for title, text in explanations],
        )


class HintWanted(BaseModel):
    model_config = ConfigDict(extra="forbid")

    part: str = Field("", description="A part's id. Leave it out for a hint on the whole exercise.")


@router.get("/courses", response=responses({200: Page[Course]}))
def courses(request: SignedInRequest, window: Query[Window]) -> Page[Course]:
    """The courses that you are in."""
    rows = request.user.enrolments.select_related("course").order_by("course__title", "pk")
    items = [
        Course(
            slug=each.course.slug,
            title=each.course.title,
            role=Role(each.role),
            time_zone=each.course.time_zone,
            is_archived=bool(each.course.archived_at),
        )
        for each in window.of(rows)
    ]
    return Page[Course](count=rows.count(), items=items)


@router.get("/courses/{slug:course}/exercises", response=responses({200: Page[ListedExercise]}))
def exercises(request: SignedInRequest, course: Slug, window: Query[Window]) -> Page[ListedExercise]:
    """A course's exercises, in order, with how far you have got."""
    rows = progress.standings(enrolment_or_404(request.user, course).course, request.user)
    return Page[ListedExercise](count=len(rows), items=[_listed(each) for each in window.of(rows)])


@router.get("/courses/{slug:course}/exercises/{slug:slug}", response=responses({200: Exercise}, 409))
def exercise(request: SignedInRequest, course: Slug, slug: Slug) -> Exercise:
    """Your variant to practise on. While an assignment has the exercise, you get that assignment's variant."""
    return Exercise.of(offering.practice(enrolment_or_404(request.user, course), slug))


@router.get(
    "/courses/{slug:course}/assignments/{slug:assignment}/exercises/{slug:slug}", response=responses({200: Exercise})
)
def assigned(request: SignedInRequest, course: Slug, assignment: Slug, slug: Slug) -> Exercise:
    """Your variant of an exercise in an assignment that is open to you."""
    return Exercise.of(offering.assigned(enrolment_or_404(request.user, course), assignment, slug))


@router.post("/variants/{int:variant}/hints", response=responses({200: Exercise}, 400, 409))
def hint(request: SignedInRequest, variant: Id, wanted: HintWanted) -> Exercise:
    """Shows one more hint, if any is left. It costs no attempt."""
    row = own_variant_or_404(request.user, variant)
    if row.assigned_id and not standing_in(request.user, row.assigned_id).is_visible:
        raise Http404
    offering.check_current(row)
    try:
        variants.show_hint(row, wanted.part)
    except KeyError:
        raise Http404 from None
    return Exercise.of(row)


def _listed(standing: progress.Standing) -> ListedExercise:
    row, version = standing.exercise, standing.exercise.current
    assert version
    about = {"slug": row.slug, "unit": row.unit, "title": version.title, "kind": version.kind, "topic": version.topic}
    return ListedExercise(**about, attempts=standing.tally.attempts, is_solved=standing.solved)
