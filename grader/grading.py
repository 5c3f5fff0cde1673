"""The one way to a verdict, for the site's worker and the command alike."""

from dataclasses import replace

from grader.answer import Answer, PartAnswer
from grader.errors import AnswerError
from grader.instance import Instance, Part
from grader.kinds.code import Code, ScenarioRun
from grader.verdict import Feedback, Mark, PartResult, Replay, Verdict
from simulator.program import Program


def check_answer(instance: Instance, answer: Answer) -> None:
    """Raise the `AnswerError` that `grade` would. It runs no code, so a web request can call it."""
    ids = [part.id for part in instance.parts]
    if unknown := answer.parts.keys() - set(ids):
        raise AnswerError(f"There is no part named {min(unknown)[:50]!r}. The parts are: {', '.join(ids)}.")
    answered = [part for part in instance.parts if answer.part(part.id)]
    if not answered and len(ids) > 1:
        raise AnswerError("Answer at least one part.")
    for part in answered or instance.parts:
        _check_part(part, answer.part(part.id))


def grade(instance: Instance, answer: Answer) -> Verdict:
    """Raises `AnswerError` for an unreadable answer, and `SimulatorError` when the fault is ours."""
    check_answer(instance, answer)
    return Verdict(tuple(_grade_part(part, answer.part(part.id)) for part in instance.parts))


def grade_part(part: Part, answer: PartAnswer) -> PartResult:
    """One part by itself, for a regrade. Raises as `grade` does."""
    if answer:
        _check_part(part, answer)
    return _grade_part(part, answer)


def right_answer(part: Part) -> PartAnswer:
    """One answer that scores 1, for the author to see. It may run the simulator. Empty for a written part."""
    return part.authored.spec.right_answer(part.authored.material, part.question)


def run_scenarios(part: Part, answer: PartAnswer) -> tuple[ScenarioRun, ...]:
    """Run a code answer once in each visible scenario, and grade nothing. Raises `AnswerError`."""
    if not isinstance(spec := part.authored.spec, Code):
        raise AnswerError("Only code can be run.")
    _check_part(part, answer)
    return spec.run_scenarios(part.authored.material, answer)


def replayed_program(part: Part, answer: PartAnswer, replay: Replay) -> Program:
    """The program of a run that feedback names. Raises `AnswerError` if it names no visible scenario.

    Never show the files in its `hidden`, nor the part's own hidden files.
    """
    return part.authored.spec.program(part.authored.material, answer, replay.scenario)


def _check_part(part: Part, answer: PartAnswer) -> None:
    blanks = {blank.id: blank for blank in part.question.blanks}
    try:
        if unknown := answer.blanks.keys() - blanks.keys():
            known = f" It asks for: {', '.join(blanks)}." if blanks else ""
            raise AnswerError(f"This question does not ask for {min(unknown)[:50]!r}.{known}")
        for blank in blanks.values():
            blank.check(answer)
        part.authored.spec.check_answer(part.authored.material, part.question, answer)
    except AnswerError as error:
        error.part = part.id
        raise


def _grade_part(part: Part, answer: PartAnswer) -> PartResult:
    if answer:
        result = part.authored.spec.grade(part.authored.material, part.question, answer)
    else:
        result = PartResult.scored(0, Feedback(Mark.NOTE, "This part is not answered."))
    return replace(result, part=part.id, weight=part.weight)
