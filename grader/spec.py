"""What a kind of exercise must be able to do."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from random import Random
from typing import ClassVar, Generic, TypeVar

from grader.answer import PartAnswer
from grader.answer_yaml import answer_from_yaml
from grader.blanks import Question
from grader.errors import AnswerError, Problem
from grader.fields import Setting
from grader.material import Material
from grader.report import Report
from grader.verdict import PartResult
from simulator.program import Program

Q = TypeVar("Q", bound=Question)


class Spec(Setting, ABC, Generic[Q]):
    """A kind: its own fields, the question that it makes of them, and its way of grading."""

    kind: str

    question_type: ClassVar[type[Question]]
    edits_files: ClassVar[bool] = False
    needs_program: ClassVar[bool] = True
    searches: ClassVar[bool] = False  # grading explores schedules, so it needs a share of the budget

    def problems(self, material: Material) -> Iterator[Problem]:
        """What is wrong with the part, as far as can be told without running anything."""
        return iter(())

    @abstractmethod
    def ask(self, material: Material, chance: Random) -> Q:
        """Make one student's question. It may run the simulator, as the result is stored."""

    def answer_from_file(self, material: Material, name: str, text: str) -> PartAnswer:
        return answer_from_yaml(name, text)

    def answer_from_folder(self, material: Material, files: Mapping[str, str]) -> PartAnswer:
        if len(files) != 1:
            raise AnswerError("The answer to this question is one file.")
        return self.answer_from_file(material, *next(iter(files.items())))

    def check_answer(self, material: Material, question: Q, answer: PartAnswer) -> None:
        """Raise `AnswerError` unless the answer can be graded. Runs nothing. Each blank is already checked."""
        if not any(map(answer.values, answer.blanks)):
            raise AnswerError("Answer at least one of the questions.")

    @abstractmethod
    def grade(self, material: Material, question: Q, answer: PartAnswer) -> PartResult:
        """Grade an answer that `check_answer` has accepted."""

    def right_answer(self, material: Material, question: Q) -> PartAnswer:
        """One answer that scores 1, if the part is sound. Empty if only staff can tell."""
        return PartAnswer()

    def audit(self, material: Material, question: Q) -> Report:
        """Try the part out on the simulator."""
        return Report()

    def program(self, material: Material, answer: PartAnswer, scenario: str) -> Program:
        """The program that a `Replay` of this kind refers to."""
        return material.program

    def programs(self, material: Material, examples: Mapping[str, PartAnswer]) -> dict[str, Program]:
        """The author's programs, by the name of the file or folder that each comes from."""
        return {material.program.entry: material.program} if self.needs_program else {}
