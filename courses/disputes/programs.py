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
        commands.append(f"(cd {shlex.quote(folder)} && {shlex.join(['env', *env, 'node', program.entry])})\n")
    return {"README.txt": _WARNING + "".join(commands), **files} if files else {}


def _programs(submission: Submission) -> Iterator[tuple[str, Program]]:
    """One for each part that has one, or for each visible scenario of a code part."""
    answer = grader.Answer.from_json(submission.answer)
    for part in submission.variant.instance.parts:
        program = part.authored.material.program
        if isinstance(part.question, grader.CodeQuestion):
            for number, scenario in enumerate(part.question.scenarios, 1):
                yield f"{part.id}-{number}", _answered(program, part.question, scenario, answer.part(part.id))
        elif part.program:
            yield part.id, program


def _answered(
    program: Program, question: grader.CodeQuestion, scenario: grader.ShownScenario, given: grader.PartAnswer
) -> Program:
    """Not `grader.replayed_program`, whose guard is written for the simulator and breaks real Node."""
    env = {each.name: given.value(each.blank.id) for each in question.env if given.value(each.blank.id)}
    env |= {"UV_THREADPOOL_SIZE": str(question.pool_size)} if question.pool_size else {}
    files = {**program.files, **given.files, **{file.name: file.text for file in scenario.inputs}}
    return Program(files, scenario.entry, {**program.env, **scenario.env, **env})
