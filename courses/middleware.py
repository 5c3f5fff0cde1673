from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse

from courses import tokens
from courses.api.protocol import error_response, is_api
from courses.models import User

_NO_TOKEN = "The token is missing, wrong or revoked. Make one under “API tokens” in the site’s account menu."


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Every page needs a signed-in user, unless its view says otherwise. The API goes by tokens alone."""

    def process_view(self, request: HttpRequest, *view: Any) -> Any:
        if is_api(request):  # never by a cookie, which is why the API needs no CSRF token
            user = _bearer(request) or AnonymousUser()
            vars(request).update(user=user, _cached_user=user)  # Django keeps it in both, and the log reads the second
        return super().process_view(request, *view)

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        if is_api(request):
            response = error_response(HTTPStatus.UNAUTHORIZED, "unauthorized", _NO_TOKEN)
            response["WWW-Authenticate"] = "Bearer"
            return response
        if is_htmx(request):  # leaving for the sign-in page would lose what the student has typed
            return HttpResponse(status=HTTPStatus.UNAUTHORIZED)
        return super().handle_no_permission(request, view_func)


def is_htmx(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def _bearer(request: HttpRequest) -> User | None:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    return tokens.holder(secret.strip()) if scheme.lower() == "bearer" else None
