"""The fields of exercise.yaml that every kind has, and what a kind must be able to do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, WithJsonSchema

from grader.answer import Answer
from grader.errors import Problem
from grader.material import Access, Material
from grader.report import Report
from grader.verdict import Verdict
from simulator.program import MAX_CORES, Program

Title = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
Slug = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]+$", max_length=50)]
EnvValue = Annotated[str, WithJsonSchema({"type": ["string", "number", "boolean"]})]


class Fields(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class CommonFields(Fields):
    kind: str
    title: Title = Field(description="What students see in the list of exercises.")
    topic: Slug = Field(description="Any slug, such as `timers`.")
    entry: str | None = Field(None, description="The file that Node starts: main.js, main.mjs or main.cjs by default.")
    env: dict[str, EnvValue] = Field({}, description="The program's environment variables.")
    cores: int = Field(4, ge=1, le=MAX_CORES, description="The simulated machine's cores.")
    files: dict[str, Access] = Field({}, description="The files that students may not change, or may not see.")


class Spec(CommonFields, ABC):
    """A kind of exercise: its own fields, and its way of grading."""

    edits_files: ClassVar[bool] = False

    def problems(self, material: Material) -> Iterator[Problem]:
        """What is wrong with the files, as far as can be told without running anything."""
        return iter(())

    @abstractmethod
    def answer_from_file(self, material: Material, name: str, text: str) -> Answer: ...

    @abstractmethod
    def answer_from_folder(self, files: Mapping[str, str]) -> Answer: ...

    @abstractmethod
    def check_answer(self, material: Material, answer: Answer) -> None:
        """Raise `AnswerError` unless the answer can be graded. Runs nothing."""

    @abstractmethod
    def grade(self, material: Material, answer: Answer) -> Verdict:
        """Grade an answer that `check_answer` has accepted."""

    @abstractmethod
    def audit(self, material: Material) -> Report:
        """Try the exercise out on the simulator."""

    @abstractmethod
    def programs(self, material: Material, examples: Mapping[str, Answer]) -> dict[str, Program]:
        """The author's programs, by the name of the file or folder that each comes from."""
