"""Reads the answer in a student's folder, with the readers and limits of `looplab grade`."""

from config.client.errors import ClientError
from config.client.folder import Folder, PartFiles, Record
from config.client.site import Json
from grader.answer import ANSWER_LIMITS, Answer, PartAnswer
from grader.errors import AnswerError
from grader.text_files import read_files

_SCRIPTS = (".js", ".mjs", ".cjs")


def read(folder: Folder, record: Record) -> Json:
    """In its JSON form. Raises `ClientError`."""
    try:
        return Answer({part.id: _part_answer(folder, record, part) for part in record.parts}).to_json()
    except AnswerError as error:
        raise ClientError(str(error)) from None


def _part_answer(folder: Folder, record: Record, part: PartFiles) -> PartAnswer:
    """Beside the files to edit, it takes any scripts that the student has added."""
    here = folder.path(part.folder.removesuffix("/")) if part.folder else folder.root
    names = [name for name in (*part.editable, part.text, part.blanks) if name]
    if part.editable:
        scripts = (path.name for path in here.glob("[!.]*") if path.suffix in _SCRIPTS and path.is_file())
        names += [name for name in scripts if part.folder + name not in record.handed]
    paths = [folder.path(part.folder + name) for name in names]
    if missing := next((path for path in paths if not path.is_file()), None):
        raise ClientError(f"{missing} is missing. `looplab fetch` brings it back, and keeps your other work.")
    files, problems = read_files(here, paths, ANSWER_LIMITS)
    if problems:
        raise AnswerError(f"{part.folder if problems[0].file else ''}{problems[0]}")
    text, form = files.pop(part.text, ""), files.pop(part.blanks, "")
    if not form.strip():
        return PartAnswer(text, files)
    from grader.answer_yaml import answer_from_yaml  # slow to import, and most answers have no blanks

    return PartAnswer(text, files, answer_from_yaml(part.folder + part.blanks, form).blanks)
