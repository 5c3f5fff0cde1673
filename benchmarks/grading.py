"""How long a verdict takes: for each kind on the built-in course, and for the worst answers."""

import json
import statistics
from collections import defaultdict
from collections.abc import Iterator

import grader
import simulator
from benchmarks.limits import RUNAWAYS
from benchmarks.made_up import authored
from benchmarks.measure import cpu_ms, show
from courses.folders import BUILT_IN_FOLDER
from grader import Answer, Entry, Exercise, Instance, Part, PartAnswer
from grader.layout import ALTERNATIVES, WRONG
from grader.outcomes import in_memory
from grader.scenarios import MAX_SCENARIOS

REPEATS = 5

_HASH = "require('crypto').pbkdf2"
COSTLY = RUNAWAYS | {
    "just within the limit": """let n = 0; for (let i = 0, end = process.env.ROOM * 2e6; i < end; i++) n ^= i;
        setTimeout(() => {}); setImmediate(() => {});""",
    "endless only in a race": "let n = 0, t; setTimeout(() => (t = 1)); setImmediate(() => { while (t) n ^= 1; });",
    "many races": f"for (let i = 0; i < 30; i++) {_HASH}('', '', 1e5, 8, 'sha1', () => console.log(i));",
    "real hashing": f"""for (let i = 0; ; i++)
        console.log({_HASH}Sync('', `${{i}} ${{process.env.ROOM}}`, 5e5, 32, 'sha256'));""",
    "shared memory": """const { Worker } = require('worker_threads'), a = new Int32Array(new SharedArrayBuffer(4));
        const source = 'const a = require("worker_threads").workerData; for (;;) a[0] += a[0] % 3 + 1;';
        for (let i = 0; i < 4; i++) new Worker(source, { eval: true, workerData: a });""",
}


def answers(instance: Instance, part: Part) -> Iterator[PartAnswer]:
    """A right one, and then: for code, the author's others; for a prediction, its reverse; otherwise a guess."""
    if not (right := grader.right_answer(part)):
        return
    yield right
    if part.kind == "code":
        for top in (ALTERNATIVES, WRONG):
            yield from authored(instance, part, top)
    elif part.kind == "predict-output":
        yield PartAnswer("\n".join(right.text.splitlines()[::-1]), blanks=right.blanks)
    else:
        typed = (Entry.NUMBER, Entry.TEXT)
        yield PartAnswer(blanks={b.id: "1" if b.entry in typed else b.options[0] for b in part.question.blanks})


def grading_ms(exercise: Exercise, stored: str, answer: Answer, repeats: int = 1) -> float:
    """From the stored variant to the verdict's JSON."""

    def grade() -> None:
        instance = grader.instantiate(exercise, grader.Variant.from_json(json.loads(stored)))
        grader.grade(instance, answer).to_json()

    return cpu_ms(grade, repeats)


def course() -> Iterator[list[str]]:
    cold, warm = defaultdict(list), defaultdict(list)
    for folder in grader.find_exercises(BUILT_IN_FOLDER):
        exercise = Exercise.from_folder(folder)
        variant = grader.make_variant(exercise)
        instance, stored = grader.instantiate(exercise, variant), json.dumps(variant.to_json())
        for part in instance.parts:
            for each in answers(instance, part):
                in_memory.clear()
                cold[part.kind].append(grading_ms(exercise, stored, Answer({part.id: each})))
                warm[part.kind].append(grading_ms(exercise, stored, Answer({part.id: each}), REPEATS))
    for kind, times in warm.items():
        figures = statistics.median(times), max(times), statistics.median(cold[kind]), max(cold[kind])
        yield [kind, str(len(times)), *(f"{ms:.1f}" for ms in figures)]


def worst() -> Iterator[list[str]]:
    """The solution has more schedules than can be tried, and nothing is cached."""
    exercises = []
    for count in (1, MAX_SCENARIOS):
        scenarios = [{"name": f"s{n}", "env": {"N": n, "ROOM": 1 / count}} for n in range(count)]
        checks = [{"same": "phases"}, {"same": "pool-jobs"}, {"max_loop_block_ms": 50}, {"forbids": "Atomics.wait"}]
        manifest = {"kind": "code", "title": "T", "topic": "t", "scenarios": scenarios, "checks": checks}
        exercise = Exercise.from_files(
            {"exercise.yaml": json.dumps(manifest), "main.js": "", "solution/main.js": COSTLY["many races"]}
        )
        exercises.append((exercise, json.dumps(grader.make_variant(exercise).to_json())))
    for name, source in COSTLY.items():
        row = [name]
        for exercise, stored in exercises:
            in_memory.clear()
            row.append(f"{grading_ms(exercise, stored, Answer({'main': PartAnswer(files={'main.js': source})})):,.0f}")
        yield row


def worst_predictions() -> Iterator[list[str]]:
    """Each answer is wrong only in its last line, and can be read in several ways."""
    typed = "\n".join(f"- '{number}'" for number in [*range(29), 0])
    for name in ("many races", "endless ticks"):
        manifest = json.dumps({"kind": "predict-output", "title": "T", "topic": "t"})
        exercise = Exercise.from_files({"exercise.yaml": manifest, "main.js": COSTLY[name]})
        stored, answer = json.dumps(grader.make_variant(exercise).to_json()), Answer({"main": PartAnswer(typed)})
        in_memory.clear()
        yield [name, *(f"{grading_ms(exercise, stored, answer):,.0f}" for _ in range(2))]


def main() -> None:
    simulator.warm_up()
    headings = ["Kind", "Answers", "Median", "Slowest", "Median, variant not cached", "Slowest, not cached"]
    show("CPU in ms for one verdict. Targets: a prediction under 5, median code under 30", headings, course())
    show(
        "CPU in ms for the costliest code. Target: under 2,000",
        ["Answer", "1 scenario", f"{MAX_SCENARIOS} scenarios"],
        worst(),
    )
    show("CPU in ms for the costliest predictions", ["Program", "Variant not cached", "Cached"], worst_predictions())
