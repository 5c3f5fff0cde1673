"""An exercise as one student meets it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from grader.blanks import Question
from grader.errors import VariantError
from grader.exercise import Exercise
from grader.fields import Reason
from grader.layout import AuthoredPart
from grader.material import StudentView
from grader.parameters import draw
from grader.variant import Variant

PROMPT = "prompt.md"
EXPLANATION = "explanation.md"


@dataclass(frozen=True)
class Part:
    """An exercise without `parts` has one, with the id "main" and no texts of its own."""

    id: str
    title: str
    prompt: str
    weight: float
    program: StudentView | None  # a quiz may have none
    question: Question
    hints: tuple[str, ...]  # in order; show one more on each request
    explanation: str  # gives the answer away. Staff mark a written part against it
    authored: AuthoredPart = field(repr=False, compare=False)  # for the grader only

    @property
    def kind(self) -> str:
        return self.question.kind


@dataclass(frozen=True)
class Instance:
    """Prompts, hints and explanations, here and in parts, are Markdown that is not sanitised."""

    title: str
    prompt: str
    parts: tuple[Part, ...]
    has_parts: bool  # whether the author wrote `parts`
    hints: tuple[str, ...]
    explanation: str  # gives the answer away
    files: Mapping[str, str] = field(repr=False, compare=False)  # the whole folder: never for students
    reasons: Mapping[str, Reason] = field(repr=False, compare=False)  # by path inside `wrong/`: never for students

    def part(self, part_id: str) -> Part:
        """Raises `KeyError`."""
        return {part.id: part for part in self.parts}[part_id]


def instantiate(exercise: Exercise, variant: Variant) -> Instance:
    """Runs nothing. The variant may come from an earlier version that has the same parts and parameters.

    Raises `VariantError` if it does not fit.
    """
    variation = exercise.variation
    if draw(variation.parameters, 0).keys() - variant.parameters.keys() or variation.generated != bool(
        variant.generated
    ):
        raise VariantError("This variant was made from an exercise with other parameters.")
    layout = exercise.layout(variant.parameters, variant.generated)
    if {each.heading.id: each.spec.kind for each in layout.parts} != {
        part: question.kind for part, question in variant.questions.items()
    }:
        raise VariantError("This variant was made from an exercise with other parts.")
    parts = tuple(_part(each, variant.questions[each.heading.id]) for each in layout.parts)
    heading, files = layout.heading, layout.files
    prompt, explanation = files.get(PROMPT, ""), files.get(EXPLANATION, "")
    return Instance(heading.title, prompt, parts, layout.has_parts, heading.hints, explanation, files, heading.wrong)


def _part(authored: AuthoredPart, question: Question) -> Part:
    heading = authored.heading
    return Part(
        id=heading.id,
        title=heading.title or "",
        prompt=heading.prompt,
        weight=heading.weight,
        program=authored.material.view,
        question=question,
        hints=heading.hints,
        explanation=heading.explanation,
        authored=authored,
    )
