"""`looplab grade`: one answer, graded exactly as the site would."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import grader

_MARKS = {
    grader.Mark.PASS: typer.style("pass", fg="green"),
    grader.Mark.FAIL: typer.style("fail", fg="red"),
    grader.Mark.NOTE: typer.style("note", fg="yellow"),
}
_INDENT = " " * 6


def grade(
    exercise_dir: Annotated[Path, typer.Argument(help="The folder that holds exercise.yaml.")],
    answer: Annotated[Path, typer.Argument(help="A text file of output lines; for code, a .js file or a folder.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
) -> None:
    """Grade an answer to an exercise. Exits with 0 once it is graded, right or wrong."""
    try:
        exercise = grader.Exercise.from_folder(exercise_dir)
        instance = grader.instantiate(exercise, grader.make_variant(exercise))
        verdict = grader.grade(instance, grader.read_answer(instance, answer))
    except (grader.ExerciseError, grader.AnswerError) as error:
        first, *others = str(error).splitlines()
        typer.echo(f"{first} (`looplab verify` lists {len(others)} more.)" if others else first, err=True)
        raise typer.Exit(2) from None
    data = verdict.to_json()
    data["feedback"] = [item for part in data["parts"] for item in part["feedback"]]
    typer.echo(json.dumps(data) if as_json else "\n".join(_describe(exercise, verdict)))


def _describe(exercise: grader.Exercise, verdict: grader.Verdict) -> Iterator[str]:
    score = "" if verdict.status is grader.Status.UNDECIDED else f", score {verdict.score:.0%}"
    yield typer.style(f"{exercise.title}: {verdict.status}{score}", bold=True)
    for item in verdict.feedback:
        yield f"\n{_MARKS[item.mark]}  {item.message}"
        yield from (_INDENT + detail for detail in item.details)
        if item.output:
            yield ""
        for number, line in enumerate(item.output, 1):
            yield f"{_INDENT}{'>' if number == item.output_line else ' '}{number:3}  {line}"
