"""A submission's programs, as folders that staff can run in real Node."""

import shlex
from collections.abc import Iterator

import grader
from courses.models import Submission
from simulator import Program

_WARNING = "Run these with Node 24. Read a student's code first: real Node has no sandbox.\n\n"


def files_of(submission: Submission) -> dict[str, str]:
    """With the student's code and the hidden files in them. Empty if the exercise has no program."""
    files: dict[str, str] = {}
    commands = []
    for folder, program in _programs(submission):
        files |= {f"{folder}/{name}": text for name, text in program.files.items()}
        env = [f"{name}={value}" for name, value in program.env.items()]
        preload = ["--require", f"./{program.preload}"] if program.preload else []
        commands.append(f"(cd {shlex.quote(folder)} && {shlex.join(['env', *env, 'node', *preload, program.entry])})\n")
    return {"README.txt": _WARNING + "".join(commands), **files} if files else {}


def _programs(submission: Submission) -> Iterator[tuple[str, Program]]:
    """One for each part that has one, or for each visible scenario of a code part."""
    answer = grader.Answer.from_json(submission.answer)
    for part in submission.variant.instance.parts:
        if isinstance(part.question, grader.CodeQuestion):
            for number, scenario in enumerate(part.question.scenarios, 1):
                replay = grader.Replay(scenario=scenario.name)
                yield f"{part.id}-{number}", grader.replayed_program(part, answer.part(part.id), replay)
        elif part.program:
            yield part.id, part.authored.material.program
