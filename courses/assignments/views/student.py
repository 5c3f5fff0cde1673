from http import HTTPStatus

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from courses.access import SignedInRequest, assignment_or_404, enrolment_or_404
from courses.assignments import sitting
from courses.views.framing import course_page


@require_http_methods(["GET", "HEAD", "POST"])
def assignment(request: SignedInRequest, course: str, assignment: str) -> HttpResponse:
    """Posting starts it."""
    enrolment = enrolment_or_404(request.user, course)
    work, refusal = assignment_or_404(enrolment, assignment), ""
    if request.method == "POST":
        try:
            sitting.start(work.assignment, enrolment, request.POST.get("code", ""))
            return redirect(work.assignment)
        except sitting.StartError as error:
            refusal = str(error)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if refusal else HTTPStatus.OK
    return course_page(request, "assignment", enrolment, status, work=work, refusal=refusal)
