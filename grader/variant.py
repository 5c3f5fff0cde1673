"""One student's copy of an exercise, as plain data. It is stored, so that no upgrade changes what they were asked."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from pydantic import TypeAdapter

from grader.blanks import Question
from grader.errors import VariantError
from grader.exercise import Exercise
from grader.kinds import KINDS
from grader.layout import Generated
from grader.parameters import draw
from grader.puzzles import puzzle


@dataclass(frozen=True)
class Variant:
    """Not for students: parameters may be meant for hidden files. Show them an `Instance`."""

    seed: int
    parameters: Mapping[str, str]
    generated: Generated | None
    questions: Mapping[str, Question]  # by part id

    def to_json(self) -> dict[str, Any]:
        questions = {part: {"kind": each.kind, **_dump(each)} for part, each in self.questions.items()}
        generated = self.generated and _dump(self.generated)
        return {"seed": self.seed, "parameters": dict(self.parameters), "generated": generated, "questions": questions}

    @staticmethod
    def from_json(data: Any) -> "Variant":
        try:
            questions = {
                part: _load(KINDS[each["kind"]].question_type, each) for part, each in data["questions"].items()
            }
            generated = data["generated"] and _load(Generated, data["generated"])
            parameters = _load(dict[str, str], data["parameters"])
            return Variant(int(data["seed"]), parameters, generated or None, questions)
        except (AttributeError, KeyError, TypeError, ValueError):
            raise VariantError("This is not a variant that Looplab made.") from None


def make_variant(exercise: Exercise, seed: int = 0) -> Variant:
    """The same exercise, seed and version of Looplab give the same variant. Most kinds run the simulator for it.

    Raises `ExerciseError` if the parameters that are drawn make the exercise unsound.
    """
    variation = exercise.variation
    parameters = draw(variation.parameters, seed)
    generated = puzzle(seed, variation.difficulty) if variation.generated else None
    questions = {
        part.heading.id: part.spec.ask(part.material, Random(f"{seed} {part.heading.id}"))
        for part in exercise.layout(parameters, generated).parts
    }
    return Variant(seed, parameters, generated, questions)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _load(kind: Any, data: object) -> Any:
    return _adapter(kind).validate_python(data)


def _dump(value: object) -> dict[str, Any]:
    kind: Any = type(value)
    return dict(_adapter(kind).dump_python(value, mode="json"))
