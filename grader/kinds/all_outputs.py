"""all-outputs: the student says which outputs are possible, or how pairs of lines can be ordered."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations, islice
from random import Random
from typing import ClassVar, Literal

from pydantic import Field

from grader import budgets, credit
from grader.answer import PartAnswer
from grader.blanks import Blank, Entry, Question, letter, shuffled
from grader.errors import Problem
from grader.material import Material
from grader.misconceptions import Misconception
from grader.mistakes import first_impossible, out_of_order, replay_before
from grader.outcomes import SEARCH_TOO_LARGE, explored, match_explored, printed, texts, unfit_to_predict
from grader.quoting import Quoter
from grader.report import Report
from grader.spec import Spec
from grader.typed_lines import Lines, tidy
from grader.verdict import Feedback, Mark, PartResult
from simulator.results import Exploration, Outcome, Possibility
from simulator.trace import Line, Queue

_MAX_LINES = 30
_MAX_DECOYS = 500


class Order(StrEnum):
    BEFORE = "always before"
    AFTER = "always after"
    EITHER = "either"


@dataclass(frozen=True)
class Candidate:
    id: str  # "A", "B": one of the options of `OutputsQuestion.possible`
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    order: Blank  # `first` is printed "always before" or "always after" `second`, or "either"


@dataclass(frozen=True)
class OutputsQuestion(Question):
    """It has either candidates to tick in `possible`, or pairs."""

    kind: ClassVar[str] = "all-outputs"

    candidates: tuple[Candidate, ...] = ()
    possible: Blank | None = None
    pairs: tuple[Pair, ...] = ()

    @property
    def blanks(self) -> tuple[Blank, ...]:
        return (self.possible,) if self.possible else tuple(pair.order for pair in self.pairs)


class AllOutputs(Spec[OutputsQuestion]):
    """The student says what the program can print, and what it cannot."""

    kind: Literal["all-outputs"]
    ask_for: Literal["outputs", "pairs"] = Field("outputs", description="Tick whole outputs, or order pairs of lines.")
    count: int = Field(6, ge=2, le=20, description="The most outputs or pairs to show.")

    question_type: ClassVar = OutputsQuestion
    searches: ClassVar = True

    def ask(self, material: Material, chance: Random) -> OutputsQuestion:
        exploration = _explored(material)
        if self.ask_for == "pairs":
            pairs = enumerate(_pairs(exploration, self.count, chance), 1)
            return OutputsQuestion(pairs=tuple(_pair(str(number), *lines) for number, lines in pairs))
        outputs = _candidates(exploration, self.count, chance)
        candidates = tuple(Candidate(letter(index), lines) for index, lines in enumerate(outputs))
        ids = tuple(candidate.id for candidate in candidates)
        return OutputsQuestion(candidates, Blank("possible", "Possible outputs", Entry.SEVERAL, ids))

    def grade(self, material: Material, question: OutputsQuestion, answer: PartAnswer) -> PartResult:
        exploration = _explored(material)
        if not exploration.complete:
            return PartResult.cannot_tell(SEARCH_TOO_LARGE)
        known = {line for outcome in exploration.outcomes for line in texts(outcome.run, tidy)}
        judge = _Judge(material, exploration, known, Quoter(material))
        if question.possible:
            return judge.ticks(question.candidates, question.possible.chosen(answer))
        return judge.pairs(question.pairs, answer)

    def right_answer(self, material: Material, question: OutputsQuestion) -> PartAnswer:
        exploration = _explored(material)
        if question.possible:
            ordinary = _outputs(exploration, rare=False)
            ticks = tuple(each.id for each in question.candidates if each.lines in ordinary)
            return PartAnswer(blanks={question.possible.id: ticks})
        orders = {
            pair.order.id: list(_orders(exploration, pair.first, pair.second, rare=False)) for pair in question.pairs
        }
        return PartAnswer(blanks={id_: found[0] if len(found) == 1 else Order.EITHER for id_, found in orders.items()})

    def audit(self, material: Material, question: OutputsQuestion) -> Report:
        exploration, entry = _explored(material), material.program.entry
        problems = list(unfit_to_predict(exploration, entry))
        ordinary = _outputs(exploration, rare=False)
        if not exploration.complete:
            problems.append(Problem(entry, f"{SEARCH_TOO_LARGE} This kind needs them all, so remove some races."))
        elif len(ordinary[0]) > _MAX_LINES:
            problems.append(Problem(entry, f"For this kind, it can print at most {_MAX_LINES} lines."))
        elif question.possible and all(each.lines in ordinary for each in question.candidates):
            problems.append(Problem(entry, "Every order of its lines is possible. Print a line whose place is fixed."))
        elif not question.possible and len(question.pairs) < 2:
            problems.append(Problem(entry, "For pairs, it must print at least three lines that appear exactly once."))
        return Report(tuple(problems), (f"Possible outputs, leaving out rare ones: {len(ordinary)}.",))


def _explored(material: Material) -> Exploration:
    return explored(material.program, budgets.program_search(material.share))


def _outputs(exploration: Exploration, *, rare: bool) -> list[Lines]:
    return list(dict.fromkeys(texts(each.run, tidy) for each in exploration.outcomes if rare or not each.rare))


def _candidates(exploration: Exploration, count: int, chance: Random) -> tuple[Lines, ...]:
    """Ordinary outputs, and impossible ones that are near them. A rare one would be right either way, so none is."""
    ordinary, possible = _outputs(exploration, rare=False), set(_outputs(exploration, rare=True))
    right = list(shuffled(ordinary, chance)[: max(1, count - chance.randint(1, count // 2))])
    # Decoys grow from one another too: otherwise the output that is nearest to all the rest would be a right one.
    decoys: list[Lines] = []
    while len(right) + len(decoys) < count:
        starts = chance.sample([*right, *decoys], len(right) + len(decoys))
        near = (
            islice((each for each in _moves(start, chance) if each not in possible), _MAX_DECOYS) for start in starts
        )
        if not (decoy := next((each for moves in near for each in moves if each not in decoys), None)):
            break
        decoys.append(decoy)
    return shuffled([*right, *decoys], chance)


def _moves(lines: Lines, chance: Random) -> Iterator[Lines]:
    """The lines with one of them moved down, short moves first."""
    for distance in range(1, min(len(lines), _MAX_LINES)):
        for start in chance.sample(range(len(lines) - distance), len(lines) - distance):
            end = start + distance + 1
            yield (*lines[:start], *lines[start + 1 : end], lines[start], *lines[end:])


def _pairs(exploration: Exploration, count: int, chance: Random) -> list[Lines]:
    """Racing pairs make up to half. The rest are fixed, and mostly close together, where the rules decide."""
    outputs = _outputs(exploration, rare=True)
    tallies = list(map(Counter, outputs))
    single = [line for line in outputs[0][:_MAX_LINES] if all(tally[line] == 1 for tally in tallies)]
    racing: list[Lines] = []
    fixed: list[Lines] = []
    for pair in combinations(single, 2):
        if len(_orders(exploration, *pair, rare=False)) == 2:
            racing.append(pair)
        elif len(_orders(exploration, *pair, rare=True)) == 1:
            fixed.append(pair)
    fixed.sort(key=lambda pair: single.index(pair[1]) - single.index(pair[0]) + 3 * chance.random())
    chosen = [*shuffled(racing, chance)[: chance.randint(1, count // 2)], *fixed][:count]
    return [shuffled(pair, chance) for pair in shuffled((tuple(sorted(pair)) for pair in chosen), chance)]


def _pair(number: str, first: str, second: str) -> Pair:
    return Pair(first, second, Blank(number, f"Pair {number}", Entry.ONE, tuple(order.value for order in Order)))


def _orders(exploration: Exploration, first: str, second: str, *, rare: bool) -> dict[Order, Outcome]:
    """The simplest outcome for each order in which the two lines can come."""
    found: dict[Order, Outcome] = {}
    for outcome in exploration.outcomes:
        lines = texts(outcome.run, tidy)
        if (rare or not outcome.rare) and first in lines and second in lines:
            found.setdefault(Order.BEFORE if lines.index(first) < lines.index(second) else Order.AFTER, outcome)
    return found


@dataclass(frozen=True)
class _Judge:
    material: Material
    exploration: Exploration
    known: set[str]
    quote: Quoter

    def ticks(self, candidates: tuple[Candidate, ...], ticked: tuple[str, ...]) -> PartResult:
        matches = {each.id: match_explored(self.exploration, each.lines, tidy) for each in candidates}
        impossible = [each for each in candidates if matches[each.id].possible is not Possibility.YES]
        right = [id_ for id_, match in matches.items() if match.possible is Possibility.YES and not match.closest.rare]
        feedback = []
        if wrong := next((each for each in impossible if each.id in ticked), None):
            why = first_impossible(self.material, wrong.lines, matches[wrong.id], self.known, self.quote)
            message, details = f"Node cannot print output {wrong.id}.", (why.message, *why.details)
            feedback.append(replace(why, message=message, details=details, blank="possible"))
        if missed := next((matches[id_].closest for id_ in right if id_ not in ticked), None):
            found = [matches[id_].closest for id_ in right if id_ in ticked]
            message = "Node can also print an output that you have not ticked."
            feedback.append(self._missed(message, missed, found[0] if found else None, "possible"))
        score = credit.for_ticks(ticked, right, [each.id for each in impossible])
        return PartResult.scored(
            score, *feedback or [Feedback(Mark.PASS, "Right. Node can print these, and no other.")]
        )

    def pairs(self, pairs: tuple[Pair, ...], answer: PartAnswer) -> PartResult:
        mistakes = [mistake for pair in pairs if (mistake := self._mistake(pair, pair.order.choice(answer)))]
        if not mistakes:
            return PartResult.scored(1, Feedback(Mark.PASS, "Right. You have told every fixed order from every race."))
        return PartResult.scored(1 - len(mistakes) / len(pairs), mistakes[0], credit.tally(len(mistakes), len(pairs)))

    def _mistake(self, pair: Pair, choice: str | None) -> Feedback | None:
        ordinary, possible = (_orders(self.exploration, pair.first, pair.second, rare=rare) for rare in (False, True))
        if not ordinary or list(ordinary) == [choice] or (choice == Order.EITHER and len(possible) == 2):
            return None
        label = f"{pair.order.label}, {self.quote.line(pair.first)} and {self.quote.line(pair.second)},"
        if choice is None:
            return Feedback(Mark.FAIL, f"{label} is not answered.", blank=pair.order.id)
        if len(ordinary) == 2:
            other = next(outcome for order, outcome in ordinary.items() if order != choice)
            return self._missed(
                f"{label} can come the other way round too.", other, ordinary[Order(choice)], pair.order.id
            )
        run = next(iter(ordinary.values())).run
        first, later = [line for line in printed(run, tidy) if tidy(line.text) in (pair.first, pair.second)][:2]
        base = Feedback(Mark.FAIL, f"{label} is wrong.", replay=replay_before(run, first), blank=pair.order.id)
        return out_of_order(self.material, run, first, later, base, self.quote)

    def _missed(self, message: str, missed: Outcome, seen: Outcome | None, blank: str) -> Feedback:
        """`seen` is an outcome that the student knows of."""
        if seen is None:
            return Feedback(Mark.FAIL, message, blank=blank)
        index = credit.common_prefix(texts(missed.run, tidy), texts(seen.run, tidy))
        parting: list[Line] = [line for each in (missed, seen) for line in printed(each.run, tidy)[index : index + 1]]
        tag = _RACES.get(frozenset(line.callback for line in parting))
        details = tuple(map(self.quote.text, missed.explanation or seen.explanation))
        replay = replay_before(missed.run, parting[0]) if index < len(printed(missed.run, tidy)) else None
        return Feedback(Mark.FAIL, message, details, replay=replay, misconception=tag, blank=blank)


#: What missing a race between these callbacks suggests.
_RACES = {
    frozenset({Queue.TIMER, Queue.IMMEDIATE}): Misconception.IMMEDIATE_FIXED_ORDER,
    frozenset({Queue.IO}): Misconception.IO_IN_ORDER,
    frozenset({Queue.TIMER}): Misconception.TIMERS_FIFO,
}
