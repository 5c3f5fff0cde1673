"""The least that a grader with real Node does: our site, queue and worker, with one spawn in place of the simulator.

`celery --app benchmarks.baseline worker` is such a worker. It has no sandbox, so Node runs only the programs whose
digests the benchmark has listed, which are the built-in course's own. Any other it only parses.
"""

import os
from functools import cache
from pathlib import Path
from typing import Any

from celery.signals import worker_process_init

import grader
import simulator
from benchmarks.measure import node24
from benchmarks.workload import Work
from config.celery import app as app
from courses.fingerprints import digest
from grader.node_process import run_on_node
from grader.outcomes import likely_run

#: Names the file that lists those digests.
LIST_VARIABLE = "BASELINE_PROGRAMS"


def ending_by_themselves(work: list[Work]) -> set[str]:
    """Not servers and endless programs, which would charge the baseline for a time limit of our choosing."""
    programs = {_program(each.instance, grader.Answer.from_json(each.answer)) for each in work}
    return {_name(each) for each in programs if each and not (each.requests or likely_run(each).stopped)}


def grade(submission: Any) -> grader.Verdict:
    """It looks only at the exit code, so its verdicts mean nothing. A quiz with no program spawns nothing."""
    instance = submission.variant.instance
    program, passed = _program(instance, grader.Answer.from_json(submission.answer)), True
    if program:
        passed = run_on_node(node24(), program, *["--check"] * (_name(program) not in _listed())).returncode == 0
    status = grader.Status.CORRECT if passed else grader.Status.WRONG
    return grader.Verdict(tuple(grader.PartResult(float(passed), status, part=part.id) for part in instance.parts))


def _program(instance: grader.Instance, answer: grader.Answer) -> simulator.Program | None:
    """One, however many parts, scenarios and schedules there are: a code answer if there is one."""
    for part in sorted(instance.parts, key=lambda part: part.kind != "code"):
        if programs := part.authored.spec.programs(part.authored.material, {"answer": answer.part(part.id)}):
            return [*programs.values()][-1]
    return None


def _name(program: simulator.Program) -> str:
    return digest([program.files, program.entry, program.env])


@cache
def _listed() -> frozenset[str]:
    return frozenset(Path(os.environ[LIST_VARIABLE]).read_text().split())


@worker_process_init.connect
def _take_the_graders_place(**_signal: object) -> None:
    from courses import reuse

    reuse.grade = grade
