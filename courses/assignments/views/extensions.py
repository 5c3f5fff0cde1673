from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from courses.access import SignedInRequest, instructor_or_404, staff_or_404
from courses.assignments import extending
from courses.assignments.forms import ExtensionForm
from courses.roster import membership
from courses.views.framing import course_page, page_of, posted


def extensions(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = (instructor_or_404 if request.method == "POST" else staff_or_404)(request.user, course)
    form = ExtensionForm(posted(request), enrolment.course, request.GET.dict())
    if form.is_valid():
        try:
            extending.grant(form.instance, request.user)
            messages.success(request, "Granted.")
            return redirect("extensions", course)
        except ValidationError as error:
            form.add_error(None, error)
    name = membership.roster_name(enrolment.course, "student")
    granted = enrolment.course.extensions.select_related("assignment", "student", "section", "granted_by", "revoked_by")
    listed = page_of(request, granted.annotate(student_name=name).reverse())
    return course_page(request, "assignments/extensions", enrolment, form=form, page=listed)


@require_POST
def revoke(request: SignedInRequest, course: str, extension: int) -> HttpResponse:
    granted = instructor_or_404(request.user, course).course.extensions
    extending.revoke(get_object_or_404(granted, pk=extension), request.user)
    messages.success(request, "Revoked.")
    return redirect("extensions", course)
