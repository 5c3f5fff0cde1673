"""Says when two students were asked the same thing, and when they gave the same answer to it."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

import grader
from grader.typed_lines import literal


def of_question(part: grader.Part) -> str:
    """The program as it was shown, and what was asked of it. Prose, and the order of shuffled choices, are left out."""
    question = part.question
    if isinstance(question, grader.PredictionQuestion):
        question = replace(question, lines=tuple(sorted(question.lines)))
    return digest([part.id, part.kind, part.program, question])


def of_answer(part: grader.Part, answer: grader.PartAnswer) -> str:
    return digest([of_question(part), essence(answer)])


def essence(answer: grader.PartAnswer) -> str:
    """Alike for answers that differ only in blank lines and space around text, or in the order of ticks."""
    # A prediction's queues go with its lines, so there the order means something.
    arranged = list if answer.text else sorted
    blanks = {blank: arranged(values) for blank in answer.blanks if (values := answer.values(blank))}
    return digest([literal(answer.text), answer.files, blanks])


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=_plain).encode()).hexdigest()


def _plain(value: Any) -> object:
    if isinstance(value, grader.Blank):
        value = replace(value, options=tuple(sorted(value.options)))
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"A {type(value).__name__} has no fingerprint.")
