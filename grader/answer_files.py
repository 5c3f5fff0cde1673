"""Reads an answer from a file or a folder."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.answer import ANSWER_LIMITS, Answer, PartAnswer
from grader.answer_yaml import answer_from_data, read_yaml
from grader.errors import AnswerError
from grader.instance import Instance, Part
from grader.text_files import read_files, subfolder


def read_answer(instance: Instance, path: Path) -> Answer:
    """For an exercise with parts: a YAML file with a key for each, or a folder with a file or folder for each."""
    is_folder = path.is_dir()
    if not (is_folder or path.is_file()):
        raise AnswerError(f"{path} is not a file or a folder.")
    only = None if instance.has_parts else instance.parts[0]
    patterns = ["[!.]*"] if only else ["[!.]*", "[!.]*/[!.]*"]
    root, paths = (path, [p for each in patterns for p in path.glob(each)]) if is_folder else (path.parent, [path])
    files, problems = read_files(root, paths, ANSWER_LIMITS)
    if problems:
        raise AnswerError(str(problems[0]))
    if only:
        name = "answer" if is_folder else path.name
        named = {f"{name}/{each}": text for each, text in files.items()} if is_folder else files
        return Answer({only.id: part_answer(only, named, name)})
    if not is_folder:
        return Answer({part: answer_from_data(data) for part, data in read_yaml(path.name, files[path.name]).items()})
    parts = {part.id: part for part in instance.parts}
    names = {Path(name).stem: name for name in entries(files)}
    return Answer(
        {key: part_answer(parts[key], files, name) if key in parts else PartAnswer() for key, name in names.items()}
    )


def entries(files: Mapping[str, str]) -> Iterator[str]:
    """The files and folders at the top."""
    return iter(sorted({name.split("/")[0] for name in files}))


def part_answer(part: Part, files: Mapping[str, str], name: str) -> PartAnswer:
    """The answer in the file or folder of this name."""
    spec, material = part.authored.spec, part.authored.material
    if name in files:
        return spec.answer_from_file(material, name, files[name])
    return spec.answer_from_folder(material, subfolder(files, name))
