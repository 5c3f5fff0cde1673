from http import HTTPStatus

from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from courses.access import SignedInRequest, enrolment_or_404
from courses.assignments import sitting, standing
from courses.views.framing import course_page


@require_http_methods(["GET", "HEAD", "POST"])
def assignment(request: SignedInRequest, course: str, assignment: str) -> HttpResponse:
    """Posting starts it."""
    enrolment = enrolment_or_404(request.user, course)
    found = standing.assignments(request.user, Q(assignment__course=enrolment.course, assignment__slug=assignment))
    if not found:
        raise Http404
    [work], refusal = found, ""
    if request.method == "POST":
        try:
            sitting.start(work.assignment, enrolment, request.POST.get("code", ""))
            return redirect(work.assignment)
        except sitting.StartError as error:
            refusal = str(error)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if refusal else HTTPStatus.OK
    return course_page(request, "assignment", enrolment, status, work=work, refusal=refusal)
