"""schemathesis, with all its checks, against a running site. docs/api.md says how to run it for longer."""

import json
import os
import subprocess
import sys
from urllib.parse import urlsplit

from django.urls import resolve

from courses.api.root import api
from tests.courses.api import live
from tests.servers import wait_for

CONFIG = """\
headers = {{Authorization = "Bearer {course.student}"}}

[parameters]
"path.course" = "{course.slug}"
"path.assignment" = "held"
"path.slug" = "held"
"path.variant" = {variant}
"path.submission" = {submission}
"path.part" = "main"

[[operations]]
include-path-regex = "gradebook$"
headers = {{Authorization = "Bearer {course.instructor}"}}
"""


def test_schemathesis_finds_nothing_in_any_operation(site, tmp_path):
    course = live.add_course(site)  # of its own, since it may use up its student's rate
    variant = live.variant_of(course, "order")
    submission = live.call(course, f"/variants/{variant}/submissions", {"answer": {"main": {"text": "tick"}}})[1]["id"]
    live.graded(course, submission)
    wait_for(lambda: live.call(course, f"/submissions/{submission}/traces/main")[0] == 200, "the trace")
    (tmp_path / "schemathesis.toml").write_text(CONFIG.format(course=course, variant=variant, submission=submission))
    examples, seed = os.environ.get("LOOPLAB_FUZZ_EXAMPLES", "5"), os.environ.get("LOOPLAB_FUZZ_SEED", "1")
    options = ["--checks=all", f"--max-examples={examples}", f"--seed={seed}", "--request-timeout=60"]
    options += ["--suppress-health-check=too_slow", "--report=har", "--report-har-path=calls.har"]

    done = subprocess.run(
        [sys.executable, "-m", "schemathesis.cli", "run", f"{course.url}/api/v1/openapi.json", *options],
        cwd=tmp_path,
        env=os.environ | {"no_proxy": "*"},
        capture_output=True,
        text=True,
    )

    print(done.stdout, done.stderr)
    assert done.returncode == 0
    calls = json.loads((tmp_path / "calls.har").read_text())["log"]["entries"]
    served = {resolve(urlsplit(c["request"]["url"]).path).url_name for c in calls if c["response"]["status"] < 300}
    assert served == {pattern.name for pattern in api.urls[0]} - {"openapi-json", "api-root"}
