from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from courses.access import SignedInRequest, instructor_or_404
from courses.roster import founding
from courses.roster.forms import CourseForm
from courses.roster.views.pages import page, posted


def new_course(request: SignedInRequest) -> HttpResponse:
    if not request.user.can_create_courses:
        raise Http404
    form = CourseForm(posted(request))
    if form.is_valid():
        return redirect("course_settings", founding.create_course(request.user, **form.cleaned_data).slug)
    return page(request, "new_course", form=form)


def course_settings(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    form = CourseForm(posted(request), instance=enrolment.course)
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        return redirect("course_settings", course)
    return page(request, "settings", enrolment, form=form)
