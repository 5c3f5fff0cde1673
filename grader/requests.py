"""The requests that an exercise's simulated clients send, as its author writes them and as a student sees them."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator
from pydantic_core import PydanticCustomError

from grader.document import Fields
from grader.fields import EnvValue
from simulator.program import ProgramError
from simulator.requests import Request

MAX_REQUESTS = 50


class ListedRequest(Fields):
    send: str = Field(description="`[TIME] [METHOD] [:PORT]/PATH [BODY]`, such as `100ms GET /health`.")
    headers: dict[str, EnvValue] = Field(default={})
    bytes_per_second: int | None = Field(default=None, ge=1, description="The client reads its response this slowly.")

    @property
    def request(self) -> Request:
        parsed, given = Request.parse(self.send), {name.lower() for name in self.headers}
        implied = (header for header in parsed.headers if header[0].lower() not in given)
        return replace(parsed, headers=(*implied, *self.headers.items()), bytes_per_second=self.bytes_per_second)

    @model_validator(mode="after")
    def _is_a_request(self) -> "ListedRequest":
        try:
            _ = self.request
        except ProgramError as error:
            raise PydanticCustomError("request", "{reason}", {"reason": str(error).removesuffix(".")}) from None
        return self


def _in_full(value: Any) -> Any:
    return {"send": value} if isinstance(value, str) else value


Requests = Annotated[
    tuple[Annotated[ListedRequest, BeforeValidator(_in_full, json_schema_input_type=str | ListedRequest)], ...],
    Field(max_length=MAX_REQUESTS),
]


@dataclass(frozen=True)
class ShownRequest:
    at_ms: float  # from when the server listens
    line: str  # "GET /health"
    details: tuple[str, ...] = ()  # its headers, its body and how slowly it reads

    @classmethod
    def of(cls, request: Request) -> "ShownRequest":
        details = [*(f"{name}: {value}" for name, value in request.headers), request.body]
        if request.bytes_per_second:
            details.append(f"reads {request.bytes_per_second:,} bytes a second")
        port = f":{request.port}" if request.port else ""
        return cls(request.at_ms, f"{request.method} {port}{request.path}", tuple(filter(None, details)))
