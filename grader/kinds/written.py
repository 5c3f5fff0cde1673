"""written: a short answer in words, which staff mark."""

from dataclasses import dataclass
from random import Random
from typing import ClassVar, Literal

from pydantic import Field

from grader.answer import PartAnswer
from grader.blanks import Question
from grader.errors import AnswerError
from grader.material import Material
from grader.spec import Spec
from grader.verdict import Feedback, Mark, PartResult, Status


@dataclass(frozen=True)
class WrittenQuestion(Question):
    kind: ClassVar[str] = "written"

    max_words: int


class Written(Spec[WrittenQuestion]):
    """The student answers in words, and staff mark it."""

    kind: Literal["written"]
    max_words: int = Field(200, ge=1, le=5000)

    question_type: ClassVar = WrittenQuestion
    needs_program: ClassVar = False

    def ask(self, material: Material, chance: Random) -> WrittenQuestion:
        return WrittenQuestion(self.max_words)

    def answer_from_file(self, material: Material, name: str, text: str) -> PartAnswer:
        return PartAnswer(text=text)

    def check_answer(self, material: Material, question: WrittenQuestion, answer: PartAnswer) -> None:
        if not (words := len(answer.text.split())):
            raise AnswerError("Write your answer.")
        if words > question.max_words:
            raise AnswerError(f"Your answer has {words} words. Keep it to {question.max_words}.")

    def grade(self, material: Material, question: WrittenQuestion, answer: PartAnswer) -> PartResult:
        return PartResult(0.0, Status.NEEDS_MARKING, (Feedback(Mark.NOTE, "Staff will mark this answer."),))
