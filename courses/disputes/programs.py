"""A submission's programs, as folders that staff can run in real Node."""

import shlex

import grader
from courses.models import Submission


def files_of(submission: Submission) -> dict[str, str]:
    """A folder for each part that has a program, with the student's code and the hidden files in it."""
    answer, files, commands = grader.Answer.from_json(submission.answer), {}, []
    for part in submission.variant.instance.parts:
        if not part.program:
            continue
        given, program = answer.part(part.id), part.authored.material.program
        files |= {f"{part.id}/{name}": text for name, text in {**program.files, **given.files}.items()}
        env = dict(program.env)
        if isinstance(part.question, grader.CodeQuestion):
            env |= {each.name: value for each in part.question.env if (value := given.value(each.blank.id))}
        command = shlex.join(["env", *(f"{name}={value}" for name, value in env.items()), "node", program.entry])
        commands.append(f"(cd {shlex.quote(part.id)} && {command})\n")
    if not files:
        return {}
    warning = "Run these with Node 24. Read a student's code first: real Node has no sandbox.\n\n"
    return {"README.txt": warning + "".join(commands), **files}
