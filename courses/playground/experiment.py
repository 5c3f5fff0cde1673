"""What the playground runs: one program, or two to compare, each with its files and its machine."""

import json
from collections import Counter
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from grader.text_files import Limits, check_files
from simulator import Program, ProgramError, Request

ENTRY = "main.js"
LIMITS = Limits("A program in the playground", files=10, kilobytes=64)
MAX_POOL_SIZE = 128
MAX_CORES = 64
MAX_REQUESTS = 50
MAX_REQUESTS_LENGTH = 10_000

_MANIFEST = "package.json"
_UNREADABLE = "That is not a program that the playground can read."
_FIELD_PROBLEMS: dict[int | str, str] = {
    "pool_size": f"The pool size must be a whole number from 1 to {MAX_POOL_SIZE}.",
    "cores": f"The number of cores must be a whole number from 1 to {MAX_CORES}.",
    "requests": f"The requests must be text of at most {MAX_REQUESTS_LENGTH:,} characters.",
}


class ExperimentError(ValueError):
    """The message is for the user."""


class _Strict(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")


class File(_Strict):
    name: str
    text: str


class Setup(_Strict):
    files: list[File]
    modules: Literal["commonjs", "module"] = "commonjs"
    pool_size: Annotated[int, Field(ge=1, le=MAX_POOL_SIZE)] = 4
    cores: Annotated[int, Field(ge=1, le=MAX_CORES)] = 4
    requests: Annotated[str, Field(max_length=MAX_REQUESTS_LENGTH)] = ""  # one to a line

    def to_program(self) -> Program:
        """Raises `ExperimentError`."""
        files = {file.name: file.text for file in self.files}
        if problems := check_files(files, LIMITS):
            raise ExperimentError(str(problems[0]))
        if repeated := [name for name, times in Counter(file.name for file in self.files).items() if times > 1]:
            raise ExperimentError(f"Two files are named {repeated[0]}.")
        if _MANIFEST in files:
            raise ExperimentError(f"The playground writes {_MANIFEST} itself, from the Modules setting.")
        files[_MANIFEST] = json.dumps({"type": self.modules})
        try:
            return Program(files, ENTRY, {"UV_THREADPOOL_SIZE": str(self.pool_size)}, self.cores, requests=self._sent())
        except ProgramError as error:
            raise ExperimentError(str(error)) from None

    def describe(self) -> str:
        """The settings that were given, in words."""
        said = {
            "modules": "ES modules" if self.modules == "module" else "CommonJS",
            "pool_size": f"a pool of {self.pool_size}",
            "cores": f"{self.cores} core{'s' * (self.cores > 1)}",
            "requests": f"the requests {'; '.join(self.requests.splitlines())}",
        }
        return ", ".join(words for name, words in said.items() if name in self.model_fields_set)

    def _sent(self) -> list[Request]:
        requests = []
        for number, line in enumerate(self.requests.split("\n"), 1):
            try:
                requests += [Request.parse(line.strip())] if line.strip() else []
            except ProgramError as error:
                raise ExperimentError(f"Line {number} of the requests: {error}") from None
        if len(requests) > MAX_REQUESTS:
            raise ExperimentError(f"The playground sends at most {MAX_REQUESTS} requests.")
        return requests


class Experiment(_Strict):
    setups: Annotated[list[Setup], Field(min_length=1, max_length=2)]

    @classmethod
    def from_json(cls, text: str | bytes) -> "Experiment":
        """Raises `ExperimentError`, unless each setup makes a program."""
        try:
            experiment = cls.model_validate_json(text)
        except ValidationError as error:
            field = error.errors()[0]["loc"][-1:]
            raise ExperimentError(_FIELD_PROBLEMS.get(field[0], _UNREADABLE) if field else _UNREADABLE) from None
        for setup in experiment.setups:
            setup.to_program()
        return experiment
