"""The real piscina, from npm."""

import pytest

from simulator.kernel.clock import SECOND
from simulator.trace import Blocked
from tests.simulator.helpers import printed, run

PISCINA = "const Piscina = require('piscina');\n"


def test_heavy_tasks_run_side_by_side_and_leave_the_loop_free():
    task = "const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2)); module.exports = fib;"
    source = """const pool = new Piscina({ filename: `${__dirname}/task.js` });
        Promise.all([pool.run(45), pool.run(45)]).then(console.log); setTimeout(console.log, 100, 'free');"""
    result = run(PISCINA + source, files={"task.js": task})
    assert (result.stdout, result.exit_code) == ("free\n[ 1134903170, 1134903170 ]\n", 0)
    assert 5 * SECOND < result.duration < 10 * SECOND
    assert result.trace.of(Blocked)


def test_an_es_module_can_import_it_and_be_its_task():
    source = """import { Piscina } from 'piscina';
        const pool = new Piscina({ filename: new URL('task.mjs', import.meta.url).href, maxThreads: 1, maxQueue: 2 });
        const results = await Promise.allSettled([1, 2, 3, 4].map((n) => pool.run(n)));
        console.log(results.map((result) => result.value ?? result.reason.message).join());
        await pool.run(1e4, { signal: AbortSignal.timeout(100) }).catch((error) => console.log(error.name));"""
    task = "await 0; export default (n) => new Promise((resolve) => setTimeout(resolve, n, n * n));"
    lines = printed(source, entry="main.mjs", files={"task.mjs": task})
    assert lines == ["1,4,9,Task queue is at limit", "AbortError"]


@pytest.mark.parametrize("atomics", ["sync", "async", "disabled"])
def test_a_task_can_log_and_move_its_result(atomics):
    source = f"""if (Piscina.isWorkerThread) {{
            module.exports = (size) => (console.log('a'), console.log('b'), Piscina.move(new Uint8Array(size)));
        }} else {{
            const pool = new Piscina({{ filename: __filename, maxThreads: 1, atomics: '{atomics}' }});
            pool.run(1).then(console.log).then(() => setTimeout(() => pool.destroy(), 100));
        }}"""
    assert sorted(printed(PISCINA + source)) == ["Uint8Array(1) [ 0 ]", "a", "b"]


def test_a_program_s_own_copy_of_a_package_comes_first():
    files = {"node_modules/piscina/index.js": "module.exports = 'mine';"}
    assert printed(PISCINA + "console.log(Piscina);", files=files) == ["mine"]
