import pytest

from simulator import StopReason, explore
from simulator.trace import JobQueued, Worked
from tests.simulator.helpers import orders, printed, program, run

FS = "const fs = require('fs'), fsp = fs.promises;\n"


def steps(source):
    return [job.step for job in run(FS + source).trace.of(JobQueued)]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("fs.readFile(__filename, () => {})", "open fstat read close"),
        ("fsp.readFile(__filename)", "open fstat read close"),
        ("fs.readFile('none', () => {})", "open"),
        ("fs.writeFileSync('a', Buffer.alloc(2 ** 20 + 1)); fsp.readFile('a')", "open fstat read read read close"),
        ("fs.writeFile('a', Buffer.alloc(2 ** 20), () => {})", "open write close"),
        ("fsp.writeFile('a', Buffer.alloc(2 ** 20))", "open write write close"),
        ("fsp.rm(__filename)", "lstat lstat unlink"),
        ("fs.readFileSync(__filename); require(__filename)", ""),
    ],
)
def test_a_call_makes_the_trips_that_node_makes(source, expected):
    assert steps(source) == expected.split()


def test_the_forms_of_a_call_share_its_name_and_parameters():
    trace = run(FS + "fs.stat('a/../b', () => {}); fsp.stat('/app/b').catch(() => {}); fs.statSync('.');").trace
    assert [(job.api, job.parameters) for job in trace.of(JobQueued)] == [("fs.stat", "path=/app/b")] * 2
    assert [(work.api, work.parameters) for work in trace.of(Worked)] == [("fs.statSync", "path=/app")]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("fs.appendFile('a', 'A', () => {}); fs.appendFile('a', 'B', () => {});", {"AB", "BA"}),
        ("fs.writeFile('a', 'long', () => {}); fs.writeFile('a', 'X', () => {});", {"long", "X", "Xong"}),
        ("fs.appendFile('a', 'A', () => {}); fs.appendFileSync('a', 'B');", {"BA"}),  # it writes from the loop
        ("fsp.appendFile('a', 'A').then(() => fs.appendFileSync('a', 'B'));", {"AB"}),
    ],
)
def test_writes_that_are_not_awaited_reach_a_file_in_any_order(source, expected):
    assert set(orders(f"{FS}{source} process.on('exit', () => console.log(fs.readFileSync('a', 'utf8')));")) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("fs.unlink('old', () => {}); console.log(fs.existsSync('old'));", {"true", "false"}),
        ("fs.mkdir('new', () => {}); console.log(fs.readdirSync('.').length);", {"2", "3"}),
        ("fs.readdir('.', (_, names) => console.log(names.length)); fs.mkdirSync('new');", {"2", "3"}),
        ("fs.writeFile('old', 'b', () => {}); console.log(`<${fs.readFileSync('old')}>`);", {"<a>", "<>"}),
        ("const fd = fs.openSync('old'); fs.fstat(fd, (e) => console.log(!e)); fs.closeSync(fd);", {"true", "false"}),
    ],
)
def test_a_pool_job_races_the_sync_calls_after_it(source, expected):
    assert set(orders(FS + source, files={"old": "a"})) == expected


def test_a_search_does_not_branch_on_accesses_that_commute():
    alone = explore(program(FS + "fs.unlink('a', () => {});", files={"a": ""}))
    source = FS + "fs.unlink('a', () => {}); fs.writeFileSync('b', 'b'); fs.readFileSync(__filename);"
    assert explore(program(source, files={"a": ""})).schedules == alone.schedules


def test_a_program_sees_only_its_own_files_and_changes_them_only_for_one_run(tmp_path):
    real = tmp_path / "real.txt"
    real.write_text("real")
    source = f"""{FS}console.log(fs.readdirSync('/').join(), fs.existsSync('{real}'), fs.readFileSync('a', 'utf8'));
        fs.writeFileSync('a', 'changed');
        try {{ fs.writeFileSync('../../outside', ''); }} catch (error) {{ console.log(error.code); }}"""
    for _ in range(2):
        assert printed(source, files={"a": "given"}) == ["app,dev,tmp false given", "EACCES"]


def test_the_owners_permissions_are_enforced():
    source = FS + "fs.chmodSync('a', 0o444); fs.writeFile('a', '', (error) => console.log(error.message));"
    assert printed(source, files={"a": ""}) == ["EACCES: permission denied, open 'a'"]


@pytest.mark.parametrize(
    "source",
    [
        "fs.truncateSync(__filename, 2 ** 50)",
        "fs.writeSync(fs.openSync('a', 'w'), 'x', 2 ** 50)",
        "const big = Buffer.alloc(2 ** 24); for (;;) fs.appendFileSync('a', big)",
        "const big = Buffer.alloc(2 ** 24); for (;;) fs.writeFile('a', big, () => {})",
    ],
)
def test_files_and_waiting_writes_count_as_memory(source):
    assert run(FS + source).stopped.reason is StopReason.MEMORY


def test_a_removed_file_gives_its_memory_back():
    source = "const big = Buffer.alloc(2 ** 24); for (let i = 0; i < 15; i++) "
    assert printed(FS + source + "{ fs.writeFileSync(`f${i}`, big); fs.rmSync(`f${i}`); } console.log('ok')") == ["ok"]


def test_an_uncaught_error_of_a_callback_is_placed_at_the_call():
    result = run(FS + "fs.readFile('none', (error) => {\n  throw error;\n});")
    assert (result.exit_code, result.crash.place.line) == (1, 2)


def test_what_is_not_simulated_says_so():
    for source in ("fs.createReadStream('a', { fs })", "fsp.open(__filename).then((file) => file.readv([]))"):
        assert run(FS + source).stopped.reason is StopReason.UNSUPPORTED
