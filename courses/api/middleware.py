from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from courses.api.protocol import NOT_FOUND, error_response, is_api

MAX_BODY_KB = 1024

_GENERAL = {
    404: NOT_FOUND,
    405: ("method_not_allowed", "This address does not take that method."),
    413: ("too_large", f"A request can hold at most {MAX_BODY_KB} KB."),
    503: ("unavailable", "Looplab cannot use its database just now. Try again in a moment."),
}
_BAD_REQUEST = ("bad_request", "The request cannot be read.")
_OUR_FAULT = ("unavailable", "Something went wrong on our side. Try again in a moment.")


class ApiMiddleware(MiddlewareMixin):
    """Refuses a large body unread, and gives the API's shape to the errors that Django and other middleware make."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.META.get("CONTENT_LENGTH") or "0"
        if is_api(request) and not (length.isdecimal() and len(length) < 10 and int(length) <= MAX_BODY_KB * 1024):
            return HttpResponse(status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not is_api(request):
            return response
        response["Cache-Control"] = "no-store"
        status = response.status_code
        if status >= 400 and not response.get("Content-Type", "").startswith("application/json"):
            shaped = error_response(status, *_GENERAL.get(status, _OUR_FAULT if status >= 500 else _BAD_REQUEST))
            response.content = shaped.content
            response["Content-Type"], response["Content-Length"] = shaped["Content-Type"], len(shaped.content)
        return response
