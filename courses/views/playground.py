import gzip
from http import HTTPStatus
from uuid import UUID

from django.db.models import Q
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from courses import jobs
from courses.access import SignedInRequest
from courses.assignments import exams
from courses.models import PlaygroundRun
from courses.playground import runs
from courses.playground.catalogue import examples, own_examples
from courses.playground.experiment import MAX_CORES, MAX_POOL_SIZE, Experiment, ExperimentError
from courses.rate_limits import TooFastError


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: SignedInRequest, run: UUID | None = None) -> HttpResponse:
    if request.method == "POST":
        return _start(request)
    example = None
    if run:
        visible = PlaygroundRun.objects.filter(Q(owner=request.user) | Q(shared=True)).defer("result")
        found = get_object_or_404(visible, pk=run)
        if found.owner and exams.open_to(found.owner):
            raise Http404
        experiment = Experiment.model_validate_json(found.experiment)
    elif example := examples().get(request.GET.get("example") or next(iter(examples()))):
        experiment = example.experiment
    else:
        raise Http404
    return bench(request, experiment, example=example, examples=own_examples())


def bench(request: SignedInRequest, experiment: Experiment, **context: object) -> HttpResponse:
    context |= {"experiment": experiment.model_dump(), "max_pool_size": MAX_POOL_SIZE, "max_cores": MAX_CORES}
    return render(request, "courses/playground.html", context)


def _start(request: SignedInRequest) -> HttpResponse:
    try:
        run = runs.create(request.user, Experiment.from_json(request.body))
    except ExperimentError as error:
        return _problem(str(error), HTTPStatus.UNPROCESSABLE_ENTITY)
    except TooFastError as error:
        return _problem(str(error), HTTPStatus.TOO_MANY_REQUESTS)
    jobs.start(run)
    return JsonResponse({"url": run.get_absolute_url()}, status=HTTPStatus.CREATED)


@require_safe
@never_cache
@vary_on_headers("Accept-Encoding")
def result(request: SignedInRequest, run: UUID) -> HttpResponse:
    found = get_object_or_404(request.user.playground_runs.defer("experiment"), pk=run)
    if found.is_pending:
        return JsonResponse({"state": found.state}, status=HTTPStatus.ACCEPTED)
    if found.state == PlaygroundRun.State.FAILED:
        return _problem("Looplab could not run this. That is our fault; try again.", HTTPStatus.GONE)
    if found.state == PlaygroundRun.State.EXPIRED:
        return _problem("That run has expired. Run it again.", HTTPStatus.GONE)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(bytes(found.result), "application/json", headers={"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(found.result), "application/json")


@require_POST
def share(request: SignedInRequest, run: UUID) -> HttpResponse:
    if not request.user.playground_runs.filter(pk=run).update(shared=True):
        raise Http404
    return JsonResponse({"shared": True})


def _problem(message: str, status: HTTPStatus) -> HttpResponse:
    return JsonResponse({"problem": message}, status=status)
