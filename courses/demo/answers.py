"""Makes up answers: right ones from the grader, and the slips that students make from those."""

from dataclasses import replace
from random import Random

import grader
from grader.layout import WRONG
from grader.text_files import subfolder

_WRITTEN = "This is a sample answer, for staff to mark."


def right(instance: grader.Instance) -> grader.Answer:
    """It may run the simulator."""
    written = grader.PartAnswer(text=_WRITTEN)
    return grader.Answer({part.id: grader.right_answer(part) or written for part in instance.parts})


def slip(instance: grader.Instance, answer: grader.Answer, chance: Random) -> grader.Answer:
    """The answer with one part spoilt. Where outcomes race, it may still be right."""
    part = chance.choice(instance.parts)
    given = answer.part(part.id)
    if isinstance(part.question, grader.CodeQuestion):
        given = _wrong_code(instance, part, chance)
    elif isinstance(part.question, grader.PredictionQuestion):
        given = swapped(given, chance)
    elif choices := [blank for blank in part.question.blanks if len(blank.options) > 1]:
        blank = chance.choice(choices)
        others = [option for option in blank.options if (option,) != given.values(blank.id)]
        given = replace(given, blanks={**given.blanks, blank.id: chance.choice(others)})
    return grader.Answer({**answer.parts, part.id: given})


def _wrong_code(instance: grader.Instance, part: grader.Part, chance: Random) -> grader.PartAnswer:
    """One of the author's wrong answers, or else the starter."""
    assert part.program
    starter = {file.name: file.text for file in part.program.files if file.editable}
    wrong = subfolder(instance.files, WRONG + part.authored.subfolder)
    folders = sorted({name.partition("/")[0] for name in wrong})
    files = subfolder(wrong, chance.choice(folders)) if folders else {}
    return grader.PartAnswer(files={name: files.get(name, text) for name, text in starter.items()})


def swapped(given: grader.PartAnswer, chance: Random) -> grader.PartAnswer:
    lines = given.text.splitlines()
    at = chance.randrange(max(len(lines) - 1, 1))
    lines[at : at + 2] = reversed(lines[at : at + 2])
    return replace(given, text="\n".join(lines))
