import json
import subprocess
import warnings

import pytest

from courses.lessons.units import units
from courses.playground.catalogue import examples
from tests.live_site import LOOPLAB, PROJECT


@pytest.mark.parametrize("samples", ["1", pytest.param("2", marks=pytest.mark.thorough)])
def test_every_exercise_is_sound_and_real_node_agrees(node24, samples):
    command = [*LOOPLAB, "verify", "--node", node24, "--samples", samples, "--json"]
    reports = json.loads(subprocess.run(command, cwd=PROJECT, stdout=subprocess.PIPE).stdout)["exercises"]
    notes = [f"{report['path']}: {note}" for report in reports for note in report["notes"]]
    left_out = [note for note in notes if "was not compared with Node" in note]

    assert {report["path"]: report["problems"] for report in reports if not report["ok"]} == {}
    assert len(reports) == sum(len(unit.exercises) for unit in units().values()) + len(examples())
    assert [note for note in notes if "by hand passes" in note] == []
    assert [note for note in left_out if "does not end by itself" not in note] == []
    warnings.warn("\n".join(["Never ending, so not compared with Node:", *left_out]), stacklevel=1)
