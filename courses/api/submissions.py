"""Handing in an answer, and reading what became of it."""

from collections.abc import Collection
from datetime import datetime
from http import HTTPStatus
from typing import Annotated, Any

from django.http import Http404, HttpResponse, JsonResponse
from ninja import Header, Query, Router, Status
from pydantic import BaseModel, ConfigDict, Field

import grader
from courses import models, offering, revealing, submitting
from courses.access import SignedInRequest, enrolment_or_404, own_variant_or_404, submission_or_404, visible_submissions
from courses.api.paging import Page, Window
from courses.api.parameters import SLUG, Id, Slug
from courses.api.protocol import error_response
from courses.api.refusals import responses
from courses.api.traces import Replaying, Trace
from courses.api.verdicts import PartResult, Score, Verdict
from courses.assignments import timed_drafts
from courses.side_runs import replays
from courses.views.results import shown_parts
from courses.views.submissions import list_rows

router = Router(tags=["submissions"])

_ABOUT_KEY = "Your own name for this request. Sent again with the same answer, it gets the same submission."
Key = Annotated[str, Header(alias="Idempotency-Key", pattern=r"^[!-~]{1,100}$", description=_ABOUT_KEY)]


class PartAnswer(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field("", description="A prediction's lines, or a written answer.")
    files: dict[str, str] = Field({}, description="By name. A file that is left out keeps the starter's text.")
    blanks: dict[str, str | list[str]] = Field({}, description="By the blank's id.")


class Answer(BaseModel):
    model_config = ConfigDict(extra="forbid")

    answer: dict[str, PartAnswer] = Field(
        description="By the part's id. A part that is left out scores 0.", examples=[{"main": {"text": "sync\ntick"}}]
    )


class _Facts(BaseModel):
    id: int
    student: str
    exercise: str
    assignment: str | None
    variant: int
    submitted_at: datetime
    state: models.State = Field(description="`failed` is Looplab's failure, which says nothing about the answer.")
    is_attempt: bool


class ListedSubmission(_Facts):
    verdict: Score | None = Field(description="Null until it is graded, and while the score is held back.")


class Submission(_Facts):
    verdict: Verdict | None = Field(description="Null until it is graded, and while the score is held back.")

    @classmethod
    def of(cls, shown: models.Submission, reader: models.User) -> "Submission":
        sight = revealing.Sight(shown.variant, reader)
        if not (shown.verdict and sight.shows_score):
            return cls(**_facts(shown), verdict=None)
        parts = [PartResult.of(each, shown.pk) for each in shown_parts(shown, sight)]
        verdict = Verdict(status=grader.Status(shown.verdict.status), score=shown.verdict.score, parts=parts or None)
        return cls(**_facts(shown), verdict=verdict)


class Filters(Window):
    exercise: str = Field("", pattern=SLUG)
    assignment: str = Field("", pattern=SLUG)


@router.post("/variants/{int:variant}/submissions", response=responses({201: Submission}, 400, 409, 429))
def submit(request: SignedInRequest, variant: Id, given: Answer, key: Key = "") -> Status[Submission]:
    """Hands in an answer, which a worker then grades. A refusal saves nothing and costs no attempt."""
    row = own_variant_or_404(request.user, variant)
    answer = grader.Answer.from_json(given.model_dump()["answer"])
    try:
        offering.check_current(row)
    except offering.ChangedError:
        if not submitting.has_used(request.user, key):
            raise
    replaces_draft = timed_drafts.is_timed(row) and not submitting.has_used(request.user, key)
    made = submitting.submit(row, answer, key=key)
    if replaces_draft:
        timed_drafts.supersede(row)
    made.variant, made.version, made.student = row, row.version, request.user  # which spares a retry three queries
    return Status(HTTPStatus.CREATED, Submission.of(made, request.user))


@router.get("/courses/{slug:course}/submissions", response=responses({200: Page[ListedSubmission]}))
def submissions(request: SignedInRequest, course: Slug, filters: Query[Filters]) -> Page[ListedSubmission]:
    """Your submissions, or for staff everyone's, newest first."""
    enrolment = enrolment_or_404(request.user, course)
    wanted = {"version__exercise__slug": filters.exercise, "variant__assigned__assignment__slug": filters.assignment}
    found = visible_submissions(request.user).filter(version__exercise__course=enrolment.course)
    found = found.filter(**{lookup: slug for lookup, slug in wanted.items() if slug})
    rows = list_rows(found).filter(pk__in=filters.of(found.values_list("pk", flat=True)))
    unscored = () if enrolment.is_staff else revealing.unscored(request.user, enrolment.course)
    return Page[ListedSubmission](count=found.count(), items=[_listed(row, unscored) for row in rows])


@router.get("/submissions/{int:submission}", response=responses({200: Submission}))
def submission(request: SignedInRequest, submission: Id) -> Submission:
    """A submission and its verdict. Ask again while its state is `queued` or `running`."""
    return Submission.of(submission_or_404(request.user, submission), request.user)


@router.get("/submissions/{int:submission}/answer", response=responses({200: Answer}))
def answer(request: SignedInRequest, submission: Id) -> Answer:
    """What was handed in."""
    return Answer(answer=submission_or_404(request.user, submission).answer)


@router.get("/submissions/{int:submission}/traces/{slug:part}", response=responses({200: Trace, 202: Replaying}))
def trace(request: SignedInRequest, submission: Id, part: Slug) -> HttpResponse:
    """The run that shows a part's mistake. The first request has a worker make it, so ask again after a 202."""
    if not (row := replays.ask_for(submission_or_404(request.user, submission), part, request.user)):
        raise Http404
    if row.is_pending:
        return JsonResponse({"retry_after": 1}, status=HTTPStatus.ACCEPTED, headers={"Retry-After": "1"})
    if not row.result:
        message = "Looplab could not replay this run. The verdict stands, and asking again tries again."
        return error_response(HTTPStatus.SERVICE_UNAVAILABLE, "unavailable", message)
    return HttpResponse(row.result, content_type="application/json")


def _listed(row: models.Submission, unscored: Collection[int]) -> ListedSubmission:
    if not row.verdict or row.variant.assigned_id in unscored:
        return ListedSubmission(**_facts(row), verdict=None)
    score = Score(status=grader.Status(row.verdict.status), score=row.verdict.score)
    return ListedSubmission(**_facts(row), verdict=score)


def _facts(row: models.Submission) -> dict[str, Any]:
    assigned = row.variant.assigned
    return {
        "id": row.pk,
        "student": row.student.username,
        "exercise": row.version.exercise.slug,
        "assignment": assigned.assignment.slug if assigned else None,
        "variant": row.variant_id,
        "submitted_at": row.submitted_at,
        "state": row.state,
        "is_attempt": row.is_attempt,
    }
