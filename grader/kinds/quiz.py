"""quiz: single choice, multiple choice, matching and numeric questions. The only kind that has a key."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from grader import credit
from grader.answer import PartAnswer
from grader.blanks import Blank, Entry, Question, shuffled
from grader.document import Fields
from grader.fields import Scalar, Text, Weight
from grader.material import Material
from grader.misconceptions import Misconception
from grader.spec import Spec
from grader.verdict import Feedback, Mark, PartResult


@dataclass(frozen=True)
class QuizItem:
    """A choice or a number has one blank. A matching question has one for each thing to match."""

    prompt: str  # Markdown; labels and options may hold inline Markdown
    blanks: tuple[Blank, ...]


@dataclass(frozen=True)
class QuizQuestion(Question):
    kind: ClassVar[str] = "quiz"

    items: tuple[QuizItem, ...]

    @property
    def blanks(self) -> tuple[Blank, ...]:
        return tuple(blank for item in self.items for blank in item.blanks)


class Reason(Fields):
    why: Text = Field(description="What the student is told.")
    misconception: Misconception | None = Field(None, description="What getting this wrong suggests.")

    def feedback(self, right: bool, message: str, blank: Blank) -> Feedback:
        tag = None if right else self.misconception
        return Feedback(Mark.PASS if right else Mark.FAIL, message, (self.why,), misconception=tag, blank=blank.id)


class Option(Reason):
    text: Scalar
    right: bool = False


class Match(Reason):
    text: Scalar
    match: Scalar


class Number(Reason):
    value: float
    tolerance: float = Field(0, ge=0)
    unit: str = ""


class Item(Fields):
    """One question, with exactly one of `choose_one`, `choose_all`, `match` and `number`."""

    ask: Text = Field(description="The question, in Markdown.")
    weight: Weight = 1
    choose_one: tuple[Option, ...] = Field((), max_length=20)
    choose_all: tuple[Option, ...] = Field((), max_length=20)
    match: tuple[Match, ...] = Field((), max_length=20)
    number: Number | None = None

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        if sum(map(bool, (self.choose_one, self.choose_all, self.match, self.number))) != 1:
            raise ValueError("Give exactly one of `choose_one`, `choose_all`, `match` and `number`.")
        texts = [option.text for option in self._options] + [each.text for each in self.match]
        if len(set(texts)) < len(texts):
            raise ValueError("Two options have the same text.")
        if self._options and len({option.right for option in self._options}) < 2:
            raise ValueError("Mark at least one option with `right: true`, and leave at least one wrong.")
        if self.match and len({each.match for each in self.match}) < 2:
            raise ValueError("Give at least two different things to match with.")
        return self

    @property
    def _options(self) -> tuple[Option, ...]:
        return self.choose_one or self.choose_all

    def blanks(self, number: int, chance: Random) -> Iterator[Blank]:
        label = f"Question {number}"
        if self.number:
            yield Blank(str(number), label, Entry.NUMBER, unit=self.number.unit)
        elif self.match:
            options = shuffled({each.match for each in self.match}, chance)
            for index, each in enumerate(self.match, 1):
                yield Blank(f"{number}.{index}", each.text, Entry.ONE, options)
        else:
            entry = Entry.ONE if self.choose_one else Entry.SEVERAL
            yield Blank(str(number), label, entry, shuffled((option.text for option in self._options), chance))

    def key(self) -> list[tuple[str, ...]]:
        """What belongs in each of its blanks."""
        if self.number:
            return [(str(self.number.value).removesuffix(".0"),)]
        right = tuple(option.text for option in self._options if option.right)
        return [(each.match,) for each in self.match] or [right[:1] if self.choose_one else right]

    def judge(self, label: str, blanks: tuple[Blank, ...], answer: PartAnswer) -> tuple[float, list[Feedback]]:
        first = blanks[0]
        if not any(answer.values(blank.id) for blank in blanks):
            return 0, [Feedback(Mark.FAIL, f"{label} is not answered.", blank=first.id)]
        if self.match:
            return self._judge_matches(label, blanks, answer)
        if key := self.number:
            given = first.number(answer)
            right = given is not None and abs(given - key.value) <= key.tolerance + abs(key.value) * 1e-9
            return right, [key.feedback(right, f"{label} is {_WORD[right]}.", first)]
        chosen = first.chosen(answer)
        ticked = [option for option in self._options if option.text in chosen]
        said = [o.feedback(o.right, f"{label}: \u201c{o.text}\u201d is {_WORD[o.right]}.", first) for o in ticked]
        if self.choose_one:
            return any(option.right for option in ticked), said
        keys = [option.text for option in self._options if option.right]
        if set(keys) - set(chosen):
            said.append(Feedback(Mark.FAIL, f"{label}: you have not ticked every right option.", blank=first.id))
        return credit.for_ticks(chosen, keys, [option.text for option in self._options if not option.right]), said

    def _judge_matches(self, label: str, blanks: tuple[Blank, ...], answer: PartAnswer) -> tuple[float, list[Feedback]]:
        said = []
        for key, blank in zip(self.match, blanks, strict=False):
            message = f"{label}: \u201c{key.text}\u201d is"
            if choice := blank.choice(answer):
                right = choice == key.match
                said.append(key.feedback(right, f"{message} matched {'rightly' if right else 'wrongly'}.", blank))
            else:
                said.append(Feedback(Mark.FAIL, f"{message} not matched.", blank=blank.id))
        return sum(item.mark is Mark.PASS for item in said) / len(self.match), said


_WORD = {True: "right", False: "wrong"}


class Quiz(Spec[QuizQuestion]):
    """The student answers questions that have a key."""

    kind: Literal["quiz"]
    questions: tuple[Item, ...] = Field(min_length=1, max_length=30)

    question_type: ClassVar = QuizQuestion
    needs_program: ClassVar = False

    def ask(self, material: Material, chance: Random) -> QuizQuestion:
        items = enumerate(self.questions, 1)
        return QuizQuestion(tuple(QuizItem(item.ask, tuple(item.blanks(number, chance))) for number, item in items))

    def grade(self, material: Material, question: QuizQuestion, answer: PartAnswer) -> PartResult:
        lost, feedback = 0.0, []
        pairs = list(zip(self.questions, question.items, strict=False))
        for number, (key, asked) in enumerate(pairs, 1):
            score, said = key.judge(f"Question {number}", asked.blanks, answer)
            lost += (1 - score) * key.weight
            feedback += said
        return PartResult.scored(1 - lost / sum(key.weight for key, _ in pairs), *feedback)

    def right_answer(self, material: Material, question: QuizQuestion) -> PartAnswer:
        keys = (key for item in self.questions for key in item.key())
        return PartAnswer(blanks={blank.id: key for blank, key in zip(question.blanks, keys, strict=True)})
