"""Lays an exercise from the API out as files: its program, a page of questions, and places for the answer."""

import json
import re
from collections.abc import Iterator
from typing import Any

from config.client.folder import PartFiles
from config.client.site import Json
from config.commands.yaml_text import to_yaml

_IN_TEXT = ("predict-output", "written")
_HOW = {
    "predict-output": "What does the program print? Give one line for each line of output.",
    "all-outputs": "Which outputs, or which orders of two lines, can Node give?",
    "pool-timeline": "A thread's first job is in wave 1, its second in wave 2. Number the threads as you please.",
    "transfer": "What becomes of each value? Each is sent in a run of its own, and the worker knows it as `message`. "
    "For an expression, give its value, or `throws`, or `nothing` if no message arrives.",
}
_ENTRY = {"one": "One of:", "several": "A list, such as [A, B], from:", "number": "A number", "text": "Text"}


def lay_out(exercise: Json, address: str) -> tuple[list[PartFiles], dict[str, str]]:
    """With several parts, each has a folder."""
    files: dict[str, str] = {}
    places = [_lay_out_part(part, len(exercise["parts"]) > 1, files) for part in exercise["parts"]]
    paragraphs = [f"# {exercise['title']}", address, exercise["prompt"], *_hints(exercise["hints"])]
    for part, place in zip(exercise["parts"], places, strict=True):
        paragraphs += _about(part, place)
    paragraphs += [f"## Explanation\n\n{each['text']}" for each in exercise["explanations"]]
    paragraphs.append("When you are ready, run `looplab submit` in this folder.")
    _add(files, "", "README.md", "\n\n".join(each.strip() for each in paragraphs if each.strip()) + "\n")
    return places, files


def _lay_out_part(part: Json, is_one_of_many: bool, files: dict[str, str]) -> PartFiles:
    folder = f"{part['id']}/" if is_one_of_many else ""
    shown = part["program"]["files"] if part["program"] else []
    files |= {folder + file["name"]: file["text"] for file in shown}
    text = _add(files, folder, "answer.txt", "") if part["kind"] in _IN_TEXT else ""
    blanks = _add(files, folder, "answer.yaml", "\n".join(_form(part["question"])).strip()) if part["blanks"] else ""
    return PartFiles(part["id"], folder, text, blanks, [file["name"] for file in shown if file["editable"]])


def _add(files: dict[str, str], folder: str, name: str, text: str) -> str:
    """Under another name, if the exercise has a file of this one."""
    while (folder + name).casefold() in map(str.casefold, files):
        name = f"_{name}"
    files[folder + name] = text and text.removesuffix("\n") + "\n"
    return name


def _about(part: Json, place: PartFiles) -> Iterator[str]:
    if place.folder:
        yield f"## {part['title'] or part['id']} ({part['share']:.0%})"
    yield part["prompt"]
    if program := part["program"]:
        command = " ".join([*(f"{name}={value}" for name, value in program["env"].items()), "node", program["entry"]])
        yield f"It is run as `{command}`, with Node 24. Cores: {program['cores']}."
    yield _HOW.get(part["kind"], "")
    if facts := _without_blanks(part["question"]):
        yield f"````yaml\n{to_yaml(facts, flow=False)}````"
    names = [f"`{place.folder}{name}`" for name in (*place.editable, place.text, place.blanks) if name]
    yield f"Answer in {' and '.join(names)}."
    yield from _hints(part["hints"])


def _hints(hints: Json) -> Iterator[str]:
    yield from (f"**Hint {number}.** {hint}" for number, hint in enumerate(hints["shown"], 1))
    if hints["left"]:
        yield f"Hints left to ask for, on the exercise's page: {hints['left']}."


def _is_blank(value: object) -> bool:
    return isinstance(value, dict) and value.keys() >= {"id", "label", "entry", "options"}


def _has_blank(value: Any) -> bool:
    return _is_blank(value) or (isinstance(value, dict | list) and any(map(_has_blank, _members(value))))


def _members(value: Any) -> Any:
    return value.values() if isinstance(value, dict) else value


def _without_blanks(value: Any) -> Any:
    """Whatever goes with a blank stands beside it in the form instead."""
    if isinstance(value, list):
        return [_without_blanks(each) for each in value if not _has_blank(each)]
    if isinstance(value, dict):
        kept = {name: _without_blanks(each) for name, each in value.items() if not _is_blank(each)}
        return {name: each for name, each in kept.items() if each not in (None, "", [], {}) and each is not False}
    return value


def _form(question: Json) -> Iterator[str]:
    """The lines of a YAML file that has a field for every blank, and what it asks in comments."""
    for value in question.values():
        for item in value if isinstance(value, list) else [value]:
            if _is_blank(item):
                yield from _field(item)
            elif _has_blank(item):
                yield from _comments(to_yaml(_without_blanks(item), flow=False))
                for member in item.values():
                    for blank in filter(_is_blank, member if isinstance(member, list) else [member]):
                        yield from _field(blank, item.get("starter", ""))


def _field(blank: Json, starter: str = "") -> Iterator[str]:
    unit = f", in {blank['unit']}" if blank["unit"] else ""
    options = (f"  {option}" for option in blank["options"])
    yield from _comments("\n".join([blank["label"], _ENTRY[blank["entry"]] + unit, *options]))
    name = blank["id"] if re.fullmatch(r"\w[\w.-]*", blank["id"]) else json.dumps(blank["id"])
    yield f"{name}: {json.dumps(starter, ensure_ascii=False) if starter else ''}\n"


def _comments(text: str) -> Iterator[str]:
    return (f"# {''.join(filter(str.isprintable, line))}".rstrip() for line in text.splitlines())
