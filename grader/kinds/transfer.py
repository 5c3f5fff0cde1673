"""transfer: the student says what becomes of values that are posted to a worker."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from random import Random
from typing import ClassVar, Literal

from pydantic import Field

from grader import credit
from grader.answer import PartAnswer
from grader.blanks import Blank, Entry, Question, letter, read_number
from grader.document import Fields
from grader.errors import Problem
from grader.fields import Scalar
from grader.material import Material
from grader.misconceptions import Misconception
from grader.outcomes import likely_run
from grader.report import Report
from grader.spec import Spec
from grader.typed_lines import tidy
from grader.verdict import Feedback, Mark, PartResult
from simulator.program import Program
from simulator.trace import MessageSent

_PROBE = "looplab-probe.cjs"
_PROBE_SOURCE = Path(__file__).with_name("transfer_probe.cjs").read_text(encoding="utf-8")
_RESULT = "probes: "
_NOTHING, _THROWS = "nothing", "throws"
_MAX_VALUE = 60


class Fate(StrEnum):
    COPIED = "copied"
    MOVED = "moved"
    SHARED = "shared"
    REFUSED = "refused"


@dataclass(frozen=True)
class SentValue:
    """Each is sent in a run of its own, after the program. The worker knows it as `message`.

    A probe's label is an expression. The student types its value, or `throws`, or `nothing` if no message arrives.
    """

    id: str
    statement: str  # "worker.postMessage(pixels, [pixels.buffer]);"
    then: str  # what the worker does with it, before any probe; may be empty
    fate: Blank  # "copied", "moved", "shared" or "refused"
    receiver: tuple[Blank, ...]  # probes in the worker
    sender: tuple[Blank, ...]  # probes in the main thread, once the worker has finished


@dataclass(frozen=True)
class TransferQuestion(Question):
    kind: ClassVar[str] = "transfer"

    values: tuple[SentValue, ...]

    @property
    def blanks(self) -> tuple[Blank, ...]:
        return tuple(blank for value in self.values for blank in (value.fate, *value.receiver, *value.sender))


class Send(Fields):
    send: Scalar = Field(description="An expression, evaluated at the end of the program.")
    transfer: tuple[Scalar, ...] = Field((), description="The expressions in the transfer list.")
    then: str = Field("", description="A statement for the worker to run on `message`.")
    receiver: tuple[Scalar, ...] = Field((), max_length=6, description="Probes in the worker.")
    sender: tuple[Scalar, ...] = Field((), max_length=6, description="Probes in the main thread, afterwards.")

    @property
    def statement(self) -> str:
        listed = f", [{', '.join(self.transfer)}]" if self.transfer else ""
        return f"worker.postMessage({self.send}{listed});"

    def program(self, material: Material) -> Program:
        """The author's program, followed by the sending of this value to a real worker."""
        program = material.program
        receive = f"(message) => {{ {self.then}\n; return {_thunks(self.receiver)}; }}"
        load = f"process.getBuiltinModule('module').createRequire(`${{process.cwd()}}/{_PROBE}`)('./{_PROBE}')"
        call = f"\n;{load}((worker) => {{ {self.statement} }}, {json.dumps(receive)}, {_thunks(self.sender)});\n"
        files = {program.entry: program.files[program.entry] + call, _PROBE: _PROBE_SOURCE}
        return replace(program, files={**program.files, **files})


def _thunks(expressions: tuple[str, ...]) -> str:
    return f"[{', '.join(f'() => ({each})' for each in expressions)}]"


@dataclass(frozen=True)
class _Observed:
    fate: Fate
    refusal: str
    sent: MessageSent | None
    values: tuple[str, ...]  # of the receiver's probes, then the sender's
    before: tuple[str, ...]  # of the sender's, had nothing been sent


class Transfer(Spec[TransferQuestion]):
    """The student says what becomes of values that cross to a worker."""

    kind: Literal["transfer"]
    values: tuple[Send, ...] = Field(min_length=1, max_length=10)

    question_type: ClassVar = TransferQuestion

    def ask(self, material: Material, chance: Random) -> TransferQuestion:
        return TransferQuestion(tuple(_shown(letter(index), value) for index, value in enumerate(self.values)))

    def grade(self, material: Material, question: TransferQuestion, answer: PartAnswer) -> PartResult:
        feedback, wrong = [], 0
        for value, shown in zip(self.values, question.values, strict=False):
            if isinstance(observed := _observe(value, material), str):
                return PartResult.cannot_tell(f"Value {shown.id} could not be sent.")
            mistakes = list(_mistakes(shown, observed, answer))
            feedback += mistakes[:1]
            wrong += len(mistakes)
        if not wrong:
            return PartResult.scored(1, Feedback(Mark.PASS, "Right. This is what each side sees."))
        return PartResult.scored(1 - wrong / len(question.blanks), *feedback, credit.tally(wrong, len(question.blanks)))

    def right_answer(self, material: Material, question: TransferQuestion) -> PartAnswer:
        blanks: dict[str, str] = {}
        for value, shown in zip(self.values, question.values, strict=True):
            if not isinstance(seen := _observe(value, material), str):
                ids = (blank.id for blank in (shown.fate, *shown.receiver, *shown.sender))
                blanks |= zip(ids, (seen.fate, *seen.values), strict=True)
        return PartAnswer(blanks=blanks)

    def audit(self, material: Material, question: TransferQuestion) -> Report:
        problems: list[Problem] = []
        notes = []
        for index, (value, shown) in enumerate(zip(self.values, question.values, strict=True)):
            if isinstance(seen := _observe(value, material), str):
                problems.append(material.problem(("values", index), seen))
                continue
            if seen.sent and seen.sent.moved and seen.sent.shared:
                problems.append(
                    material.problem(("values", index), "It is both moved and shared. Send one or the other.")
                )
            results = dict(zip((*value.receiver, *value.sender), seen.values, strict=True))
            for probe, result in results.items():
                if len(result) > _MAX_VALUE or result == f"{_THROWS} ReferenceError":
                    message = f"`{probe}` gives {result[:_MAX_VALUE]}. Probe a short value that exists on that side."
                    problems.append(material.problem(("values", index), message))
            notes.append("; ".join([f"{shown.id} is {seen.fate}", *(f"{k} gives {v}" for k, v in results.items())]))
        return Report(tuple(problems), tuple(notes))

    def programs(self, material: Material, examples: Mapping[str, PartAnswer]) -> dict[str, Program]:
        return {f"values[{index}]": value.program(material) for index, value in enumerate(self.values)}


def _shown(id_: str, value: Send) -> SentValue:
    def probes(side: str, expressions: tuple[str, ...]) -> tuple[Blank, ...]:
        return tuple(Blank(f"{id_}.{side}.{n}", each, Entry.TEXT) for n, each in enumerate(expressions, 1))

    fate = Blank(f"{id_}.fate", f"Value {id_}", Entry.ONE, tuple(fate.value for fate in Fate))
    return SentValue(
        id_, value.statement, value.then, fate, probes("receiver", value.receiver), probes("sender", value.sender)
    )


def _observe(value: Send, material: Material) -> _Observed | str:
    """What happens to the value, or why that could not be seen."""
    run = likely_run(value.program(material))
    reports = [line.removeprefix(_RESULT) for line in run.stdout.split("\n") if line.startswith(_RESULT)]
    if not reports:
        return f"Sending it does not finish: {run.stopped or run.crash or 'the program exits first.'}"
    report = json.loads(reports[-1])
    sent = next((each for each in run.trace.of(MessageSent) if [f.function for f in each.stack[1:2]] == ["post"]), None)
    if report["refusal"]:
        fate = Fate.REFUSED
    elif sent and sent.shared:
        fate = Fate.SHARED
    else:
        fate = Fate.MOVED if (sent and sent.moved) or report["hasPort"] else Fate.COPIED
    received = report["receiver"] if fate is not Fate.REFUSED else [_NOTHING] * len(value.receiver)
    return _Observed(fate, report["refusal"], sent, (*received, *report["sender"]), tuple(report["before"]))


def _is_value(typed: str, value: str) -> bool:
    """Quotes, spacing, case and the way a number is written carry no meaning. Nor does naming the error."""
    if value.startswith(f"{_THROWS} "):
        return bool(re.search(r"throw|error|exception", typed, re.IGNORECASE))
    if (number := read_number(value)) is not None and read_number(typed.removesuffix("bytes")) == number:
        return True
    return _bare(typed) == _bare(value)


def _bare(text: str) -> str:
    return re.sub(r"""[\s'"`;]""", "", tidy(text)).casefold()


_RULES = {
    Fate.COPIED: "Whatever is neither in the transfer list nor shared memory is copied, and each side has its own.",
    Fate.MOVED: "What is in the transfer list changes owner without a copy, and the sender's is detached at once.",
    Fate.SHARED: "Both threads get the same SharedArrayBuffer memory, so each sees what the other writes.",
    Fate.REFUSED: "When postMessage throws, nothing is sent and nothing is detached.",
}
_WHOLE_BUFFER = "A view brings its whole buffer with it, however few bytes it covers."
_PLAIN_COPY = "A copy has the data but not the prototype, so methods and classes are lost."


def _mistakes(shown: SentValue, seen: _Observed, answer: PartAnswer) -> Iterator[Feedback]:
    if (choice := shown.fate.choice(answer)) != seen.fate:
        message = f"Value {shown.id} is not {choice or 'answered'}."
        tag = Misconception.MESSAGE_SHARES if choice == Fate.SHARED else None
        why = (f"postMessage throws: {seen.refusal}" if seen.refusal else _RULES[seen.fate],) if choice else ()
        yield Feedback(Mark.FAIL, message, why, misconception=tag, blank=shown.fate.id)
    before = (*(None for _ in shown.receiver), *seen.before)
    for blank, value, earlier in zip((*shown.receiver, *shown.sender), seen.values, before, strict=False):
        typed = answer.value(blank.id)
        side = "worker" if earlier is None else "main thread"
        message = f"Value {shown.id}: in the {side}, `{blank.label}` is not {typed[:_MAX_VALUE] or 'answered'}."
        if not typed:
            yield Feedback(Mark.FAIL, message, blank=blank.id)
        elif not _is_value(typed, value):
            rule, tag = _diagnose(seen.fate, blank.label, typed, earlier)
            yield Feedback(Mark.FAIL, message, (rule,), misconception=tag, blank=blank.id)


def _diagnose(fate: Fate, probe: str, typed: str, before: str | None) -> tuple[str, Misconception | None]:
    """`before` is what a probe of the sender's gave before the value was sent."""
    if fate is Fate.MOVED and before is not None and _is_value(typed, before):
        return _RULES[fate], Misconception.TRANSFER_KEEPS
    if fate is Fate.COPIED and before is None and re.search(r"\.buffer\.byteLength|byteOffset", probe):
        return _WHOLE_BUFFER, Misconception.VIEW_COPIES_SLICE
    if fate is Fate.COPIED and before is None and re.search(r"typeof|instanceof|constructor|isBuffer|\(\)", probe):
        return _PLAIN_COPY, Misconception.MESSAGE_SHARES
    return _RULES[fate], Misconception.MESSAGE_SHARES if fate is Fate.COPIED and before is not None else None
