"""What the site's middleware needs to know of the API: where it is, and how it says no."""

from django.http import HttpRequest, JsonResponse
from pydantic import BaseModel, Field

API_ROOT = "api/v1/"
NOT_FOUND = ("not_found", "There is no such thing, or you may not see it.")


class Error(BaseModel):
    """Every refusal and failure has this shape."""

    error: str = Field(description="A code for programs, such as `closed`.")
    message: str = Field(description="Plain text for people.")


def is_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def error_response(status: int, code: str, message: str) -> JsonResponse:
    return JsonResponse({"error": code, "message": message}, status=status)
