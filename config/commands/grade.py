"""`looplab grade`: one answer, graded exactly as the site would."""

import json
from pathlib import Path
from typing import Annotated

import typer

import grader
from config.commands.refusal import refuse
from config.commands.verdict_text import Json, describe
from config.commands.yaml_text import to_yaml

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
        typer.echo(json.dumps(sheet) if as_json else to_yaml(sheet))
    elif as_json:
        data = verdict.to_json()
        typer.echo(json.dumps(data | {"feedback": [item for part in data["parts"] for item in part["feedback"]]}))
    else:
        typer.echo("\n".join(describe(instance.title, _in_words(instance, verdict))))


def _question_sheet(instance: grader.Instance, variant: grader.Variant) -> dict[str, object]:
    questions = variant.to_json()["questions"]
    files = {file.name: file.text for part in instance.parts if part.program for file in part.program.files}
    parts = {part.id: {"prompt": part.prompt, **questions[part.id]} for part in instance.parts}
    return {"title": instance.title, "prompt": instance.prompt, "files": files, "parts": parts}


def _in_words(instance: grader.Instance, verdict: grader.Verdict) -> Json:
    """With its parts' titles and its misconceptions' texts, as the API gives a verdict."""
    data = verdict.to_json()
    for part, result in zip(instance.parts, data["parts"], strict=True):
        result["title"] = part.title
        for item in result["feedback"]:
            if tag := item["misconception"]:
                item["misconception"] = {"tag": tag, "truth": grader.Misconception(tag).truth}
    return data
