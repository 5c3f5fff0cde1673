"""Write down what real Node 24 prints for conformance programs."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

from benchmarks.measure import node24
from grader.node_process import node_version, run_on_node
from simulator import Program

for path in map(Path, sys.argv[1:]):
    source = path.read_text()
    notes = dict(re.findall(r"^// (env|race): (.+)$", source, re.MULTILINE))
    env = dict(setting.split("=", 1) for setting in notes.get("env", "").split())
    runs = 100 if "race" in notes else 15
    program = Program({path.name: source}, path.name, env)
    results = (run_on_node(node24(), program) for _ in range(runs))
    seen = Counter((done.stdout, done.returncode) for done in results)
    if len(seen) > 1 and "race" not in notes:
        sys.exit(f"{path} printed {len(seen)} different outputs, but has no `// race:` comment.")
    record = {
        "node": node_version(node24()),
        "env": env,
        "runs": runs,
        "race": notes.get("race"),
        "outcomes": [{"stdout": text, "exit_code": code, "seen": times} for (text, code), times in seen.most_common()],
    }
    path.with_suffix(".json").write_text(json.dumps(record, indent=1, ensure_ascii=False) + "\n")
