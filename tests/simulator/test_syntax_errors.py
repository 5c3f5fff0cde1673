"""A file that cannot be loaded fails with V8's words, at the line that real Node names."""

import re
import subprocess

import pytest

from simulator import Program, simulate

SCRIPTS = [
    "let total;\nlet total;",
    "var a;\nconst a = 1;",
    "function a() {}\nlet a;",
    "const a = 1;\nfunction a() {}",
    "const a = 1;\nclass a {}",
    "const { a } = {};\nconst { b, a } = {};",
    "function f(a) {\n  const a = 1;\n}",
    "const limit;",
    "console.log('a' 'b');",
    "setTimeout(() => {\n  console.log(1);\n}, 10;",
    "const o = {\n  a: 1\n  b: 2,\n};",
    "function f() {\n  await g();\n}",
    "function f() {\n  const x = await g();\n}",
    "[1].forEach((x) => {\n  console.log(await x);\n});",
    "async function f() {\n  await g();\n  [1].map(() => { await g(); });\n}",
    "function f() {\n  for await (const x of y);\n}",
    "if (a) {\n  b();\n}\n}\nc();",
    "if (a) {\n  b();",
    "foo(function () {\n  b();\n);",
    "const list = [1, 2;",
    "const s = 'open;\nf();",
    "const s = “curly”;",
    "if (a) {\n  else {}\n}",
    "let x = 1 2;",
    "let x = a b;",
    "const 1a = 2;",
    "const class = 2;",
    "f() = 1, 1 = 2;",
    "break;",
    "try {} f();",
    "function () {}",
    "class A {\n  f() { return this.#b; }\n}",
    "class A {\n  function f() {}\n}",
    "function f(a b) {}",
    "for (let i = 0, i < 3; i++);",
    "const f = () -> 1;",
    "a.;",
]
MODULES = [
    "import { missing } from './other.mjs';",
    "import {\n  one,\n  missing,\n} from './other.mjs';",
    "import other from './other.mjs';",
    "import { sleep } from 'node:timers/promises';",
    "import { sleep } from 'timers';",
    "import { computed } from './other.cjs';",
    "const fs = require('fs');",
    "console.log(__dirname);",
    "module.exports = 1;",
    "function f() {\n  await g();\n}",
    "export { nothing };",
    "import { one } from './other.mjs';\none = 2;",
    "if (a) {\n  b();",
]
OTHERS = {"other.mjs": "export const one = 1;", "other.cjs": "exports['comp' + 'uted'] = 1;"}
CASES = [("main.js", source) for source in SCRIPTS] + [("main.mjs", source) for source in MODULES]
CASES += [("main.cjs", "import fs from 'fs';"), ("main.cjs", "export const a = 1;")]


@pytest.mark.parametrize(("entry", "source"), CASES)
def test_the_crash_is_the_one_that_node_reports(entry, source, node24, tmp_path):
    files = {entry: f"// A first line.\n{source}", **OTHERS}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    stderr = subprocess.run([node24, entry], cwd=tmp_path, capture_output=True, text=True, check=False).stderr
    name, message = re.search(r"^(\w+Error): (.*)", stderr, re.MULTILINE).groups()
    line = int(re.search(rf"{entry}:(\d+)", stderr)[1])

    crash = simulate(Program(files, entry=entry)).crash

    assert (crash.name, crash.message.split("\n")[0], crash.place and crash.place.line) == (name, message, line)
