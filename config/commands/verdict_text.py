"""A verdict for the terminal. It reads the API's form of one, so that printing it needs no grader."""

import re
from collections.abc import Iterator
from typing import Any

import typer

Json = dict[str, Any]

_COLOURS = {"pass": "green", "fail": "red", "note": "yellow"}
_INDENT = " " * 6
_CONTROLS = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\ud800-\udfff]")


def plain(text: str) -> str:
    """One line that cannot steer the terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def describe(title: str, verdict: Json) -> Iterator[str]:
    yield _heading(title, verdict)
    parts = verdict["parts"] or []
    for part in parts:
        if len(parts) > 1:
            yield "\n" + _heading(part["title"] or part["part"], part)
        for item in part["feedback"]:
            yield f"\n{typer.style(plain(item['mark']), fg=_COLOURS.get(item['mark']))}  {_lines(item['message'])}"
            yield from map(_lines, _details(item))
        if mark := part.get("staff_mark"):
            yield "\n" + _lines(f"{mark['marker']} marked this {mark['score']:.0%}. {mark['comment']}".strip())


def _heading(name: str, result: Json) -> str:
    score = "" if result["status"] == "undecided" else f", score {result['score']:.0%}"
    return typer.style(plain(f"{name}: {result['status']}{score}"), bold=True)


def _details(item: Json) -> Iterator[str]:
    yield from (_INDENT + detail for detail in item["details"])
    if misconception := item["misconception"]:
        yield f"{_INDENT}[{misconception['tag']}] {misconception['truth']}"
    if item["output"]:
        yield ""
    for number, line in enumerate(item["output"], 1):
        yield f"{_INDENT}{'>' if number == item['output_line'] else ' '}{number:3}  {line}"


def _lines(text: str) -> str:
    return "\n".join(map(plain, text.replace("\r\n", "\n").split("\n")))
