"""Programs of several files, against real Node."""

import pytest

from grader.node_process import run_on_node
from simulator import Program, simulate

RULER = """globalThis.hop = 0;
let ruler = Promise.resolve();
for (let i = 1; i < 30; i++) ruler = ruler.then(() => (globalThis.hop = i));
"""

PROGRAMS = {
    "import() takes as many hops as in Node": {
        "main.js": RULER
        + """for (const name of ['node:util', './a.mjs', './a.mjs', './c.cjs', './none.mjs', './throws.mjs']) {
            import(name).then(() => console.log(name, hop), (error) => console.log(name, error.code, hop));
        }""",
        "a.mjs": "console.log('a', hop);",
        "c.cjs": "console.log('c', hop);",
        "throws.mjs": "throw new Error('no');",
    },
    "each level of imports adds hops": {
        "main.js": RULER + "import('./a.mjs').then(() => console.log('done', hop));",
        "a.mjs": "import './b.mjs'; console.log('a', hop);",
        "b.mjs": "console.log('b', hop);",
    },
    "a graph mixes formats and waits for top-level await": {
        "main.mjs": """import all, { b } from './a.cjs'; import * as c from './c.mjs'; import './d.mjs';
            import data from './data.json' with { type: 'json' };
            console.log(all, b, Object.keys(c), data);""",
        "a.cjs": """const b = 2; module.exports = { b, c: 3 };
            process.nextTick(() => console.log('tick')); queueMicrotask(() => console.log('microtask'));""",
        "c.mjs": "console.log('c begins'); await null; console.log('c ends'); export let z = 1; export default 2;",
        "d.mjs": "console.log('d');",
        "data.json": '{"a": 1}',
    },
    "require handles cycles, folders and ES modules": {
        "main.js": """console.log(require('./lib/a'), require('./lib'), require('./e.mjs').x, module.children.length);
            try { require('left-pad'); } catch (error) { console.log(error.code); }""",
        "lib/a.js": "exports.a = 1; exports.b = require('./b').b;",
        "lib/b.js": "exports.b = require('./a').a + 1;",
        "lib/index.js": "module.exports = 5;",
        "e.mjs": "export const x = 4;",
    },
    "a .js file with import is an ES module": {
        "main.js": "import 'node:util'; process.nextTick(console.log, 1); queueMicrotask(() => console.log(2));",
    },
    "package.json can say so too": {
        "main.js": "console.log(typeof require);",
        "package.json": '{"type": "module"}',
    },
    "a module's error ends the process a few hops later": {
        "main.mjs": RULER
        + "process.on('exit', () => console.log(hop)); process.nextTick(console.log, 'tick'); throw 1;",
    },
    "marks keep the meaning of every form of await": {
        "main.mjs": """const f = async (x) => x, o = { a: 1, g() { return this.a; } };
            console.log(await (f)(2), await (o).g(), (await f(o)).a, await f(1) + await f(2), await await f(3));
            console.log(-await f(1), await `a`.length, `${await f(1)}`, await f(0) ? 1 : 2, await (1, 2)) // end
            for await (const x of (async function* () { yield await 2; })()) console.log(x)""",
    },
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_prints_what_node_prints(node24, name):
    program = Program(PROGRAMS[name], next(iter(PROGRAMS[name])))
    ours, real = simulate(program), run_on_node(node24, program)
    assert real.stdout
    assert (ours.stdout, ours.exit_code) == (real.stdout, real.returncode)


def test_a_program_from_a_path_sees_the_files_around_it(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "a.js").write_bytes(b"\xef\xbb\xbfmodule.exports = 1;\r\n")
    (tmp_path / "notes.md").write_text("named")
    (tmp_path / "private.key").write_text("not named")
    (tmp_path / "main.js").write_text("#!/usr/bin/env node\nconsole.log(require('./lib/a')); // notes.md")
    program = Program.from_path(tmp_path / "main.js")
    assert set(program.files) == {"main.js", "lib/a.js", "notes.md"}
    assert simulate(program).stdout == "1\n"
