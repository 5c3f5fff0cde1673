"""The conditions under which a code answer is run."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from pydantic import Field

from grader.document import Fields
from grader.errors import Problem
from grader.fields import Cores, EnvValue, Title
from grader.material import Access, Material
from grader.requests import Requests
from simulator.program import Program, ProgramError

MAX_SCENARIOS = 6


class Scenario(Fields):
    """What it leaves out is as for the whole exercise."""

    name: Title
    hidden: bool = Field(default=False, description="Students learn only which checks fail in it.")
    entry: str | None = Field(default=None, description="A driver, which can require the student's files.")
    env: dict[str, EnvValue] = Field(default={})
    cores: Cores | None = None
    inputs: dict[str, str] = Field(default={}, description="Read-only files to add or replace, with their text.")
    requests: Requests = Field(default=(), description="What clients send, in place of the exercise's requests.")

    def program(self, base: Program, files: Mapping[str, str], env: Mapping[str, str]) -> Program:
        """With a student's files and env values in place."""
        return replace(
            base,
            files={**base.files, **files, **self.inputs},
            entry=self.entry or base.entry,
            env={**base.env, **self.env, **env},
            cores=self.cores or base.cores,
            requests=[each.request for each in self.requests],
        )


#: The one scenario of an exercise that names none.
DEFAULT = Scenario.model_construct(name="")


def needed_files(material: Material, scenario: Scenario) -> set[str]:
    """All but the hidden scripts that nothing in the scenario names, such as a hidden scenario's driver and data.

    Otherwise an answer could load one in a visible scenario, and see what it prints or exports.
    """
    hidden = material.files(Access.HIDDEN)
    needed = {*material.access.keys() - hidden.keys(), *scenario.inputs, scenario.entry or material.program.entry}
    unread = [*(material.program.files.get(name, "") for name in needed), *material.solution.values()]
    while unread:
        text = unread.pop()
        for name in hidden.keys() - needed:
            if re.search(rf"""[/'"`]{re.escape(PurePosixPath(name).stem)}(\.[cm]?js)?['"`]""", text):
                needed.add(name)
                unread.append(hidden[name])
    return needed


def scenario_problems(material: Material, scenarios: Sequence[Scenario], open_env: Sequence[str]) -> Iterator[Problem]:
    if scenarios and all(each.hidden for each in scenarios):
        yield material.problem(("scenarios",), "Leave at least one scenario visible.")
    for index, scenario in enumerate(scenarios):
        at = ("scenarios", index)
        if scenario.name in (each.name for each in scenarios[:index]):
            yield material.problem((*at, "name"), "Another scenario has this name.")
        for name in scenario.env.keys() & open_env:
            yield material.problem((*at, "env", name), "The student sets this one.")
        for name in scenario.inputs.keys() & material.files(Access.EDITABLE, Access.HIDDEN).keys():
            yield material.problem((*at, "inputs", name), "An input cannot replace an editable or hidden file.")
        try:
            scenario.program(material.program, {}, {})
        except ProgramError as error:
            yield material.problem(at, str(error))
