"""The one way to a verdict, for the site's worker and the command alike."""

from pathlib import Path

from grader.answer import ANSWER_LIMITS, Answer
from grader.errors import AnswerError
from grader.exercise import Exercise
from grader.text_files import read_files
from grader.verdict import Verdict


def check_answer(exercise: Exercise, answer: Answer) -> None:
    """Raise the `AnswerError` that `grade` would. It runs no code, so a web request can call it."""
    exercise.spec.check_answer(exercise.material, answer)


def grade(exercise: Exercise, answer: Answer) -> Verdict:
    """Raises `AnswerError` for an unreadable answer, and `SimulatorError` when the fault is ours."""
    check_answer(exercise, answer)
    return exercise.spec.grade(exercise.material, answer)


def read_answer(exercise: Exercise, path: Path) -> Answer:
    """An answer from a file, or from the files directly inside a folder."""
    is_folder = path.is_dir()
    if not (is_folder or path.is_file()):
        raise AnswerError(f"{path} is not a file or a folder.")
    root, paths = (path, list(path.glob("[!.]*"))) if is_folder else (path.parent, [path])
    files, problems = read_files(root, paths, ANSWER_LIMITS)
    if problems:
        raise AnswerError(str(problems[0]))
    if is_folder:
        return exercise.spec.answer_from_folder(files)
    return exercise.spec.answer_from_file(exercise.material, path.name, files[path.name])
