"""A draft's check, laid out for the editor's page. It runs nothing."""

from dataclasses import dataclass

import grader
from courses.authoring.findings import Findings, findings_of
from courses.drafts import Draft
from courses.models import Revision
from courses.sheets import Sheet, sheet_of_instance


@dataclass(frozen=True)
class Preview:
    draft: Revision
    findings: Findings | None
    #: Each with the text of its line.
    problems: list[tuple[grader.Problem, str]]
    #: What a student is shown, with every hint.
    sheet: Sheet | None
    #: The number of the version that students are given, if the draft is the same as that.
    live: int | None


def preview_of(draft: Revision) -> Preview:
    findings, current = findings_of(draft), draft.exercise.current
    problems = [(problem, _line(draft, problem)) for problem in findings.problems] if findings else []
    live = current.number if current and current.files == draft.files else None
    return Preview(draft, findings, problems, _sheet(draft, findings) if findings else None, live)


def _line(draft: Revision, problem: grader.Problem) -> str:
    lines: list[str] = draft.files.get(problem.file, "").split("\n")
    return lines[problem.line - 1].strip()[:200] if problem.line and problem.line <= len(lines) else ""


def _sheet(draft: Revision, findings: Findings) -> Sheet | None:
    if not findings.variant:
        return None
    instance = grader.instantiate(grader.Exercise.from_files(draft.files), grader.Variant.from_json(findings.variant))
    hints = {"": len(instance.hints)} | {part.id: len(part.hints) for part in instance.parts}
    return sheet_of_instance(instance, Draft(), hints)
