from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from courses.access import SignedInRequest, instructor_or_404
from courses.middleware import is_htmx
from courses.models import Course, Regrade
from courses.regrading import effects, stages
from courses.regrading.forms import RegradeForm
from courses.views.framing import course_page, page_of, posted


@require_http_methods(["GET", "HEAD", "POST"])
def regrades(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    form = RegradeForm(posted(request), enrolment.course, {"exercise": request.GET.get("exercise")})
    if form.is_valid():
        try:
            return redirect(stages.start(author=request.user, **form.cleaned_data))
        except stages.RegradeError as error:
            form.add_error(None, str(error))
    return course_page(request, "regrading/list", enrolment, form=form, page=page_of(request, _in(enrolment.course)))


@require_http_methods(["GET", "HEAD", "POST"])
def regrade(request: SignedInRequest, course: str, regrade: int) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    shown = get_object_or_404(_in(enrolment.course), pk=regrade)
    if request.method == "POST":
        return _decide(request, shown)
    if is_htmx(request) and not shown.is_working:
        return HttpResponseClientRefresh()
    context: dict[str, object] = {"regrade": shown, "counts": effects.counts(shown)}
    if shown.stage in (Regrade.Stage.READY, Regrade.Stage.APPLIED):
        context |= {
            "page": page_of(request, effects.changes(shown)),
            "missed": effects.missed(shown),
            "is_stale": stages.is_stale(shown),
            "to_repin": stages.to_repin(shown).select_related("assignment"),
        }
    return course_page(request, "regrading/progress" if is_htmx(request) else "regrading/regrade", enrolment, **context)


def _decide(request: SignedInRequest, shown: Regrade) -> HttpResponse:
    try:
        match request.POST.get("action"):
            case "apply":
                stages.apply(shown, request.user)
            case "discard":
                stages.discard(shown)
    except stages.RegradeError as error:
        messages.error(request, str(error))
    return redirect(shown)


def _in(course: Course) -> QuerySet[Regrade]:
    related = "version__exercise__course", "assigned__assignment", "author", "applied_by"
    return Regrade.objects.filter(version__exercise__course=course).select_related(*related).defer("version__files")
