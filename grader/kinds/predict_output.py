"""predict-output: the student types what the program prints. Any order that Node may produce is right."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from random import Random
from typing import ClassVar, Literal

import simulator
from grader.answer import PartAnswer
from grader.blanks import Blank, Question
from grader.errors import AnswerError, Problem
from grader.explain import SOURCES, why_later
from grader.material import Material
from grader.outcomes import SEARCH_TOO_LARGE, cut_short, explored, match_explored, printed, unfit_as_reference
from grader.quoting import Quoter
from grader.report import Report
from grader.spec import Spec
from grader.typed_lines import Lines, literal, readings, tidy
from grader.verdict import Feedback, Mark, PartResult
from simulator.program import Program
from simulator.results import Exploration, Match, Outcome, Possibility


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
    """The student types what the program prints."""

    kind: Literal["predict-output"]

    question_type: ClassVar = PredictionQuestion

    def ask(self, material: Material, chance: Random) -> PredictionQuestion:
        return PredictionQuestion()

    def answer_from_file(self, material: Material, name: str, text: str) -> PartAnswer:
        return PartAnswer(text=text)

    def check_answer(self, material: Material, question: PredictionQuestion, answer: PartAnswer) -> None:
        if not literal(answer.text or ""):
            raise AnswerError("Type the lines that the program prints, one on each line.")

    def grade(self, material: Material, question: PredictionQuestion, answer: PartAnswer) -> PartResult:
        exploration = explored(material.program)
        known = {tidy(line.text) for outcome in exploration.outcomes for line in printed(outcome.run, tidy)}
        matches = _matches(material.program, exploration, readings(answer.text or "", known))
        quote = Quoter(material, [answer.text or "", *known])

        if right := next((match for match in matches.values() if match.possible is Possibility.YES), None):
            return PartResult.scored(1, _praise(right.closest, exploration, quote), *_ending(right.closest, quote))
        if any(match.possible is Possibility.UNDECIDED for match in matches.values()):
            return PartResult.cannot_tell(SEARCH_TOO_LARGE)
        lines = max(matches, key=lambda lines: (matches[lines].matched, sum(line in known for line in lines)))
        closest = matches[lines].closest
        if cut_short(closest.run) and matches[lines].matched == len(printed(closest.run, tidy)):
            return PartResult.cannot_tell(f"The simulator could not finish the program: {quote.ending(closest.run)}")
        return PartResult.scored(0, _first_mistake(lines, matches[lines], known, quote), *_ending(closest, quote))

    def audit(self, material: Material, question: PredictionQuestion) -> Report:
        exploration, entry = explored(material.program), material.program.entry
        likely = exploration.outcomes[0].run
        problems = list(unfit_as_reference(exploration, entry))
        if not printed(likely, tidy):
            reason = f" It ends with {likely.crash}" if likely.crash else ""
            problems.append(Problem(entry, f"It prints nothing to predict.{reason}"))
        rare = sum(outcome.rare for outcome in exploration.outcomes)
        notes = [f"Right answers: {len(exploration.outcomes)}, of which {rare} rare."] * (len(exploration.outcomes) > 1)
        if likely.crash:
            notes.append(f"The program ends with {likely.crash}")
        return Report(tuple(problems), tuple(notes))


def _matches(program: Program, exploration: Exploration, candidates: list[Lines]) -> dict[Lines, Match]:
    """Each reading against the known outcomes; where those cannot decide, against a search guided by it."""
    matches = {lines: match_explored(exploration, lines, tidy) for lines in candidates}
    for lines in candidates:
        if any(match.possible is Possibility.YES for match in matches.values()):
            break
        if matches[lines].possible is Possibility.UNDECIDED:
            matches[lines] = simulator.find_output(program, lines, normalize=tidy)
    return matches


def _praise(outcome: Outcome, exploration: Exploration, quote: Quoter) -> Feedback:
    if outcome.rare:
        message = "Right, though Node prints this only on a busy machine."
    elif any(not other.rare and other.stdout != outcome.stdout for other in exploration.outcomes):
        message = "Right. The program has a race, and this is one of the outputs that Node can give."
    else:
        message = "Right. This is what Node prints."
    return Feedback(Mark.PASS, message, tuple(map(quote.text, outcome.explanation)))


def _ending(outcome: Outcome, quote: Quoter) -> list[Feedback]:
    ending = quote.ending(outcome.run)
    return [Feedback(Mark.NOTE, f"The program does not end normally. {ending}")] if ending else []


def _first_mistake(lines: Lines, match: Match, known: Collection[str], quote: Quoter) -> Feedback:
    index, run = match.matched, match.closest.run
    to_come = printed(run, tidy)[index:]
    details: tuple[str, ...]
    if index == len(lines):
        message = f"Line {index + 1} is missing: your answer is right so far, but the program prints more."
        details = tuple(f"The next line is printed by {SOURCES[line.queue]}." for line in to_come[:1])
    else:
        typed = lines[index]
        message = f"Line {index + 1} is the first impossible one: {quote.line(typed)} cannot come here."
        if later := next((line for line in to_come if tidy(line.text) == typed), None):
            details = why_later(run.trace, to_come[0], later, quote)
        elif typed in lines[:index]:
            details = ("The program has already printed that, and does not print it again.",)
        elif not to_come:
            details = ("The program prints nothing more.",)
        elif typed not in known and get_close_matches(typed[:200].lower(), map(str.lower, known), n=1, cutoff=0.8):
            details = ("The program prints a line much like it. Check its values, spelling and punctuation.",)
        else:
            details = ("The program does not print that line, here or later.",)
    return Feedback(Mark.FAIL, message, details, quote.output(lines), index + 1)
