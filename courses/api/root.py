from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest
from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.security import HttpBearer

from courses.api import assignments, exercises, grades, refusals, submissions
from courses.api.parsing import BoundedParser


class Token(HttpBearer):
    """Names the scheme in OpenAPI. `SignInRequiredMiddleware` has read the token, so that the guards know the user."""

    def authenticate(self, request: HttpRequest, token: str) -> object:
        return request.user.is_authenticated


class _Api(NinjaAPI):
    _schema: OpenAPISchema | None = None

    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Made once, since it is slow to make and anyone may ask for it."""
        self._schema = self._schema or super().get_openapi_schema(**options)
        return self._schema


api = _Api(
    title="Looplab",
    version="1",
    description="Exercises, submissions, verdicts, traces and grades, under the same rules as the site's pages.",
    urls_namespace="api",
    auth=Token(),
    parser=BoundedParser(),
    docs_url=None,  # its pages need inline scripts or a CDN
    docs_decorator=login_not_required,
)
refusals.handle(api)
for module in (exercises, assignments, submissions, grades):
    api.add_router("", module.router)
