"""`looplab grade`: one answer, graded exactly as the site would."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
import yaml

import grader
from config.commands.refusal import refuse

_MARKS = {
    grader.Mark.PASS: typer.style("pass", fg="green"),
    grader.Mark.FAIL: typer.style("fail", fg="red"),
    grader.Mark.NOTE: typer.style("note", fg="yellow"),
}
_INDENT = " " * 6
_ABOUT_ANSWER = "Output lines as text, code as a .js file or a folder, or YAML. Leave it out to see the questions."


def grade(
    exercise_dir: Annotated[Path, typer.Argument(help="The folder that holds exercise.yaml.")],
    answer: Annotated[Path | None, typer.Argument(help=_ABOUT_ANSWER)] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**63 - 1, help="Which variant of the exercise.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict, or the questions, as JSON.")] = False,
) -> None:
    """Grade an answer to an exercise. Exits with 0 once it is graded, right or wrong."""
    try:
        exercise = grader.Exercise.from_folder(exercise_dir)
        variant = grader.make_variant(exercise, seed)
        instance = grader.instantiate(exercise, variant)
        verdict = grader.grade(instance, grader.read_answer(instance, answer)) if answer else None
    except grader.ExerciseError as error:
        first, *others = error.problems
        refuse(f"{first} (`looplab verify` lists {len(others)} more.)" if others else str(first))
    except grader.AnswerError as error:
        refuse(f"{error.part}: {error}" if error.part and len(instance.parts) > 1 else str(error))
    if verdict is None:
        sheet = _question_sheet(instance, variant)
        typer.echo(
            json.dumps(sheet)
            if as_json
            else yaml.dump(sheet, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None)
        )
    elif as_json:
        data = verdict.to_json()
        typer.echo(json.dumps(data | {"feedback": [item for part in data["parts"] for item in part["feedback"]]}))
    else:
        typer.echo("\n".join(_describe(instance, verdict)))


class _Dumper(yaml.SafeDumper):
    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def _question_sheet(instance: grader.Instance, variant: grader.Variant) -> dict[str, object]:
    questions = variant.to_json()["questions"]
    files = {file.name: file.text for part in instance.parts if part.program for file in part.program.files}
    parts = {part.id: {"prompt": part.prompt, **questions[part.id]} for part in instance.parts}
    return {"title": instance.title, "prompt": instance.prompt, "files": files, "parts": parts}


def _heading(name: str, result: grader.Verdict | grader.PartResult) -> str:
    score = "" if result.status is grader.Status.UNDECIDED else f", score {result.score:.0%}"
    return typer.style(f"{name}: {result.status}{score}", bold=True)


def _describe(instance: grader.Instance, verdict: grader.Verdict) -> Iterator[str]:
    yield _heading(instance.title, verdict)
    for part, result in zip(instance.parts, verdict.parts, strict=True):
        if len(instance.parts) > 1:
            yield "\n" + _heading(part.title or part.id, result)
        for item in result.feedback:
            yield from _describe_feedback(item)


def _describe_feedback(item: grader.Feedback) -> Iterator[str]:
    yield f"\n{_MARKS[item.mark]}  {item.message}"
    yield from (_INDENT + detail for detail in item.details)
    if tag := item.misconception:
        yield f"{_INDENT}[{tag}] {tag.truth}"
    if item.output:
        yield ""
    for number, line in enumerate(item.output, 1):
        yield f"{_INDENT}{'>' if number == item.output_line else ' '}{number:3}  {line}"
