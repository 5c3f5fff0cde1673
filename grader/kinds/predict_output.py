"""predict-output: the student orders or types what the program prints. Any order that Node may produce is right."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from random import Random
from typing import ClassVar, Literal

from pydantic import Field

import simulator
from grader import budgets, credit
from grader.answer import PartAnswer
from grader.blanks import Blank, Entry, Question, shuffled
from grader.errors import AnswerError, Problem
from grader.explain import SOURCES
from grader.material import Material
from grader.mistakes import first_impossible
from grader.outcomes import SEARCH_TOO_LARGE, cut_short, explored, match_explored, printed, texts, unfit_to_predict
from grader.quoting import Quoter
from grader.report import Report
from grader.spec import Spec
from grader.typed_lines import Lines, literal, readings, tidy
from grader.verdict import Feedback, Mark, PartResult
from simulator.results import Exploration, Match, Outcome, Possibility, Run
from simulator.trace import Queue

_QUEUES_SHARE = 1 / 3
_SEARCHED_READINGS = 2
_MAX_SHUFFLED = 40
_RESHUFFLES = 10


@dataclass(frozen=True)
class PredictionQuestion(Question):
    """The answer's `text` holds the lines, whether they were typed or put in order."""

    kind: ClassVar[str] = "predict-output"

    lines: tuple[str, ...] = ()  # shuffled, to be put in order; empty if they are to be typed
    queues: Blank | None = None  # if asked: takes one of its options for each line, in the order of the answer

    @property
    def blanks(self) -> tuple[Blank, ...]:
        return (self.queues,) if self.queues else ()


class PredictOutput(Spec[PredictionQuestion]):
    """The student says what the program prints."""

    kind: Literal["predict-output"]
    lines: Literal["typed", "shuffled"] = Field("typed", description="Type the lines, or put given ones in order.")
    name_queues: bool = Field(False, description="Also ask which queue each line is printed from.")

    question_type: ClassVar = PredictionQuestion
    searches: ClassVar = True

    def ask(self, material: Material, chance: Random) -> PredictionQuestion:
        queues = Blank("queues", "Queue", Entry.SEVERAL, tuple(queue.value for queue in Queue))
        lines = _jumbled(_explored(material), chance) if self.lines == "shuffled" else ()
        return PredictionQuestion(lines, queues if self.name_queues else None)

    def answer_from_file(self, material: Material, name: str, text: str) -> PartAnswer:
        return super().answer_from_file(material, name, text) if name.endswith((".yaml", ".yml")) else PartAnswer(text)

    def check_answer(self, material: Material, question: PredictionQuestion, answer: PartAnswer) -> None:
        if not (lines := literal(answer.text)):
            raise AnswerError("Type the lines that the program prints, one on each line.")
        if question.queues and len(question.queues.chosen(answer)) != len(lines):
            raise AnswerError(f"Name a queue for each of your {len(lines)} lines.")

    def grade(self, material: Material, question: PredictionQuestion, answer: PartAnswer) -> PartResult:
        exploration = _explored(material)
        outputs = [texts(outcome.run, tidy) for outcome in exploration.outcomes]
        known = {line for output in outputs for line in output}
        matches = _matches(material, exploration, readings(answer.text, known), known)
        quote = Quoter(material)
        lines = max(matches, key=lambda each: _merit(each, matches[each], known))
        match = matches[lines]
        run = match.closest.run

        if match.possible is Possibility.YES:
            score, remark = 1.0, _praise(match.closest, exploration, quote)
        elif any(each.possible is Possibility.UNDECIDED for each in matches.values()):
            return PartResult.cannot_tell(SEARCH_TOO_LARGE)
        elif cut_short(run) and match.matched == len(printed(run, tidy)):
            return PartResult.cannot_tell(f"The simulator could not finish the program: {quote.ending(run)}")
        else:
            score = credit.for_order(lines, [texts(run, tidy), *outputs])
            remark = first_impossible(material, lines, match, known, quote)

        feedback = [remark]
        if question.queues:
            named = list(zip(lines, question.queues.chosen(answer), strict=False))
            alike = [each.run for each in exploration.outcomes if texts(each.run, tidy) == texts(run, tidy)]
            share, said = max((_judge_queues(named, each, quote) for each in (run, *alike)), key=lambda it: it[0])
            score -= (score - share) * _QUEUES_SHARE
            feedback += said
        if ending := quote.ending(run):
            feedback.append(Feedback(Mark.NOTE, f"The program does not end normally. {ending}"))
        return PartResult.scored(score, *feedback)

    def right_answer(self, material: Material, question: PredictionQuestion) -> PartAnswer:
        lines = printed(_explored(material).outcomes[0].run, tidy)
        queues = {blank.id: tuple(line.queue.value for line in lines) for blank in question.blanks}
        return PartAnswer("\n".join(line.text for line in lines), blanks=queues)

    def audit(self, material: Material, question: PredictionQuestion) -> Report:
        exploration = _explored(material)
        problems = list(unfit_to_predict(exploration, material.program.entry))
        if len(question.lines) > _MAX_SHUFFLED:
            problems.append(material.problem(("lines",), f"At most {_MAX_SHUFFLED} lines can be shuffled."))
        rare = sum(outcome.rare for outcome in exploration.outcomes)
        notes = [f"Right answers: {len(exploration.outcomes)}, of which {rare} rare."] * (len(exploration.outcomes) > 1)
        if crash := exploration.outcomes[0].run.crash:
            notes.append(f"The program ends with {crash}")
        if not exploration.complete and not problems:
            backwards = texts(exploration.outcomes[0].run, tidy)[::-1]
            if _search(material, backwards).possible is Possibility.UNDECIDED:
                advice = "Remove races or randomness, or wrong answers will go undecided."
                problems.append(Problem(material.program.entry, f"{SEARCH_TOO_LARGE} {advice}"))
            notes.append("There are more right answers than were found. Each answer gets a search of its own.")
        return Report(tuple(problems), tuple(notes))


def _explored(material: Material) -> Exploration:
    return explored(material.program, budgets.program_search(material.share), _queues)


def _queues(run: Run) -> tuple[Queue, ...]:
    return tuple(line.queue for line in run.trace.lines)


def _jumbled(exploration: Exploration, chance: Random) -> Lines:
    """Not in a right order, unless the lines are so few that knowing so would be a clue."""
    outputs = [texts(outcome.run, tidy) for outcome in exploration.outcomes]
    orders = [shuffled(outputs[0], chance) for _ in range(_RESHUFFLES)]
    return next((order for order in orders if len(order) < 4 or order not in outputs), orders[0])


def _search(material: Material, lines: Lines) -> Match:
    return simulator.find_output(material.program, lines, budgets.output_search(material.share), normalize=tidy)


def _matches(
    material: Material, found: Exploration, options: list[Lines], known: Collection[str]
) -> dict[Lines, Match]:
    """Each reading against the known outcomes; where those cannot decide, the likeliest against a search."""
    matches = {lines: match_explored(found, lines, tidy) for lines in options}
    if found.complete or any(match.possible is Possibility.YES for match in matches.values()):
        return matches
    if found.schedules == 1 and found.outcomes[0].run.stopped:  # one run of it spends a whole budget
        return matches
    searched = {}
    for lines in sorted(options, key=lambda each: _merit(each, matches[each], known), reverse=True)[
        :_SEARCHED_READINGS
    ]:
        searched[lines] = _search(material, lines)
        if searched[lines].possible is Possibility.YES:
            break
    return searched


def _merit(lines: Lines, match: Match, known: Collection[str]) -> tuple[bool, int, int]:
    return match.possible is Possibility.YES, match.matched, sum(line in known for line in lines)


def _praise(outcome: Outcome, exploration: Exploration, quote: Quoter) -> Feedback:
    if outcome.rare:
        message = "Right, though Node prints this only on a busy machine."
    elif any(not other.rare and other.stdout != outcome.stdout for other in exploration.outcomes):
        message = "Right. The program has a race, and this is one of the outputs that Node can give."
    else:
        message = "Right. This is what Node prints."
    return Feedback(Mark.PASS, message, tuple(map(quote.text, outcome.explanation)))


def _judge_queues(named: list[tuple[str, str]], run: Run, quote: Quoter) -> tuple[float, list[Feedback]]:
    """A line's queue counts wherever the line was put."""
    lines = printed(run, tidy)
    unclaimed = Counter((tidy(line.text), line.queue.value) for line in lines)
    share = sum((unclaimed & Counter(named)).values()) / max(len(named), len(lines))
    for text, queue in named:
        unclaimed[text, queue] -= 1
        if unclaimed[text, queue] < 0 and text in texts(run, tidy):
            message = f"{quote.line(text)} is not printed by {SOURCES[Queue(queue)]}."
            why = "Name the queue that the printing code itself waited in. Code after an `await` is a microtask."
            return share, [Feedback(Mark.FAIL, message, (why,), blank="queues")]
    return share, []
