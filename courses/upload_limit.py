"""Django writes an uploaded file of any size to disk before a view sees it, and before it asks who sent it."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from courses.authoring import archives

#: Well over the largest upload, so that a file that is a little too large is told so by its own page.
MAX_MEGABYTES = 2 * archives.MAX_MEGABYTES


class UploadLimitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Django reads no further than the length that a request declares."""
        length = str(request.META.get("CONTENT_LENGTH"))
        if length.isdecimal() and float(length) > MAX_MEGABYTES << 20:
            return render(request, "413.html", {"megabytes": MAX_MEGABYTES}, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return None
