from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from courses import marking
from courses.access import SignedInRequest, instructor_or_404, staff_or_404
from courses.gradebook import breakdown, overriding
from courses.gradebook.exports import EXPORTS
from courses.gradebook.forms import OverrideForm, VoidForm
from courses.gradebook.grades import Gradebook
from courses.roster import membership
from courses.roster.views.students import chosen_students
from courses.spreadsheets import csv_download
from courses.views.framing import course_page, page_of, posted

STUDENTS_PER_PAGE = 25


@require_safe
def gradebook(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = staff_or_404(request.user, course)
    page = page_of(request, chosen_students(request, enrolment), STUDENTS_PER_PAGE)
    return course_page(
        request,
        "gradebook/gradebook",
        enrolment,
        page=page,
        book=Gradebook(list(enrolment.course.assignments.all()), list(page)),
        sections=enrolment.course.sections.all(),
        to_mark=marking.waiting(enrolment.course).count(),
    )


@require_safe
def exports(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = staff_or_404(request.user, course)
    people = list(chosen_students(request, enrolment))
    forms = [(name, form, [each for each in people if not form.knows(each)]) for name, form in EXPORTS.items()]
    to_mark = marking.waiting(enrolment.course).exclude(variant__assigned=None).count()
    return course_page(request, "gradebook/exports", enrolment, forms=forms, count=len(people), to_mark=to_mark)


@require_safe
@never_cache
def export(request: SignedInRequest, course: str, form: str) -> HttpResponse:
    enrolment = staff_or_404(request.user, course)
    if form not in EXPORTS:
        raise Http404
    people = list(filter(EXPORTS[form].knows, chosen_students(request, enrolment)))
    book = Gradebook(list(enrolment.course.assignments.all()), people)
    return csv_download(f"{course}-grades-{form}.csv", EXPORTS[form].rows(book))


@require_http_methods(["GET", "HEAD", "POST"])
def grade(request: SignedInRequest, course: str, assignment: str, person: int) -> HttpResponse:
    enrolment = staff_or_404(request.user, course)
    work = get_object_or_404(enrolment.course.assignments, slug=assignment)
    student = get_object_or_404(membership.students(enrolment.course), pk=person)
    shown = Gradebook([work], [student]).rows[0].grades[0]
    lines = breakdown.lines(shown, student)
    form = OverrideForm(posted(request), work, [line.assigned for line in lines])
    if form.is_valid():
        overriding.override(student=student.user, author=request.user, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect(request.path)
    history = work.overrides.filter(Q(student=student.user) | Q(student=None))
    context = {"person": student, "grade": shown, "lines": lines, "form": form, "history": overriding.log(history)}
    return course_page(request, "gradebook/grade", enrolment, assignment=work, **context)


@require_http_methods(["GET", "HEAD", "POST"])
def column(request: SignedInRequest, course: str, assignment: str) -> HttpResponse:
    """One assignment's exercises, and what has been voided and overridden in it."""
    enrolment = (instructor_or_404 if request.method == "POST" else staff_or_404)(request.user, course)
    work = get_object_or_404(enrolment.course.assignments, slug=assignment)
    assigned = list(work.assigned.select_related("exercise", "version").defer("version__files"))
    form = VoidForm(posted(request), assigned)
    if form.is_valid():
        data = form.cleaned_data
        overriding.override(data["exercise"], None, data["action"], request.user, data["reason"])
        messages.success(request, "Saved.")
        return redirect(request.path)
    page = page_of(request, overriding.log(work.overrides.all()))
    context = {"terms": Gradebook([work], []).columns[0], "assigned": assigned, "form": form, "page": page}
    return course_page(request, "gradebook/column", enrolment, assignment=work, **context)
