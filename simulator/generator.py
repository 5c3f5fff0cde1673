"""Small, readable programs made from a seed: practice puzzles, and test cases against real Node.

Each difficulty adds to the one before:

1. ticks, promises and a timer
2. async functions, and callbacks inside callbacks
3. immediates, several timers, promise chains and ES modules
4. the thread pool
5. ports, intervals and a blocked loop
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from simulator.program import Program

DIFFICULTIES = range(1, 6)


@dataclass(frozen=True)
class _Form:
    difficulty: int
    weight: int
    opening: str
    closing: str = ""  # empty for a statement without a body
    values: tuple[int, ...] = (0,)  # what `{}` may stand for
    needs: str = ""


_FORMS = {
    "log": _Form(1, 2, "console.log('{}');"),
    "tick": _Form(1, 3, "process.nextTick(() => {", "});"),
    "then": _Form(1, 3, "Promise.resolve().then(() => {", "});"),
    "timeout": _Form(1, 3, "setTimeout(() => {", "}, {});", (0, 0, 0, 1, 2, 5, 10, 10, 20, 50, 100)),
    "microtask": _Form(2, 1, "queueMicrotask(() => {", "});"),
    "executor": _Form(2, 1, "new Promise((resolve) => {", "  resolve();\n});"),
    "async": _Form(2, 3, "(async () => {", "})();"),
    "immediate": _Form(3, 4, "setImmediate(() => {", "});"),
    "chain": _Form(3, 1, "Promise.resolve().then(() => {}).then(() => {", "});"),
    "adopt": _Form(3, 1, "(async () => Promise.resolve())().then(() => {", "});"),
    "stat": _Form(4, 2, "fs.stat('.', () => {", "});", needs="fs"),
    "read": _Form(4, 2, "fs.readFile('data.txt', () => {", "});", needs="fs"),
    "hash": _Form(
        4, 2, "crypto.pbkdf2('secret', 'salt', {}, 32, 'sha256', () => {", "});", (1, 20000, 200000), "crypto"
    ),
    "message": _Form(5, 4, "send(() => {", "});", needs="send"),
    "interval": _Form(5, 1, "twice({}, () => {", "});", (1, 5, 20), "twice"),
    "block": _Form(5, 2, "block({});", values=(2, 15, 40), needs="block"),
}
# Only directly inside an async function.
_AWAITS = {
    "await": _Form(2, 4, "await null;"),
    "sleep": _Form(3, 1, "await new Promise((resolve) => setTimeout(resolve, {}));", values=(0, 10, 50)),
    "yield": _Form(3, 1, "await new Promise((resolve) => setImmediate(resolve));"),
    "access": _Form(4, 1, "await fs.promises.access('data.txt');", needs="fs"),
}
_ALL = _FORMS | _AWAITS

_HELPERS = {
    "send": """function send(onMessage) {
  const { port1, port2 } = new MessageChannel();
  port2.once('message', onMessage);
  port1.postMessage('hello');
}""",
    "twice": """function twice(ms, onBeat) {
  let beats = 0;
  const interval = setInterval(() => {
    if (++beats === 2) clearInterval(interval);
    onBeat();
  }, ms);
}""",
    "block": """function block(ms) {
  const end = Date.now() + ms;
  while (Date.now() < end);
}""",
}


@dataclass(frozen=True)
class Step:
    form: str
    value: int = 0
    body: tuple["Step", ...] = ()


@dataclass(frozen=True)
class Puzzle:
    steps: tuple[Step, ...]
    is_module: bool = False
    pool_size: int | None = None

    @property
    def program(self) -> Program:
        needs = {_ALL[step.form].needs for step in _flatten(self.steps)}
        load = "import {0} from 'node:{0}';" if self.is_module else "const {0} = require('node:{0}');"
        sections = ["\n".join(load.format(name) for name in ("crypto", "fs") if name in needs)]
        sections += [text for name, text in _HELPERS.items() if name in needs]
        sections.append("\n".join(_lines(self.steps, count(), "")))
        entry = "main.mjs" if self.is_module else "main.js"
        files = {entry: "\n\n".join(filter(None, sections)) + "\n"} | ({"data.txt": "data\n"} if "fs" in needs else {})
        uses_pool = self.pool_size and needs & {"crypto", "fs"}
        return Program(files, entry, {"UV_THREADPOOL_SIZE": str(self.pool_size)} if uses_pool else {})

    def simpler(self) -> Iterator["Puzzle"]:
        """Each puzzle that is one simplification away."""
        for steps in _simpler(self.steps):
            yield replace(self, steps=steps)
        if self.is_module:
            yield replace(self, is_module=False)


def generate(seed: int, difficulty: int = 3) -> Puzzle:
    """The same seed and difficulty always give the same puzzle."""
    if difficulty not in DIFFICULTIES:
        raise ValueError(f"Difficulty goes from {DIFFICULTIES[0]} to {DIFFICULTIES[-1]}.")
    chance = random.Random(f"{seed} {difficulty}")

    def pick(forms: dict[str, _Form]) -> Step:
        known = {name: form for name, form in forms.items() if form.difficulty <= difficulty}
        # Lean towards what this difficulty introduces.
        weights = [form.weight * (2 if form.difficulty == difficulty else 1) for form in known.values()]
        name = chance.choices(list(known), weights)[0]
        values = known[name].values
        return Step(name, values[int(chance.random() * len(values))] if difficulty > 2 else 0)

    def block(size: int, depth: int) -> tuple[Step, ...]:
        steps: list[Step] = []
        while size > 0:
            step = pick(_FORMS)
            if step.form == "log" and steps[-1:] == [step]:
                continue
            size -= 1
            if _FORMS[step.form].closing:
                inner = min(size, int(chance.random() * 3)) if depth else 0
                size -= inner
                body = (Step("log"), *block(inner, depth - 1))
                step = replace(step, body=(*body, pick(_AWAITS), Step("log")) if step.form == "async" else body)
            steps.append(step)
        return tuple(steps)

    steps = block(3 + difficulty, min(2, difficulty - 1))
    return Puzzle(steps, difficulty >= 3 and chance.random() < 0.2, (None, None, 1, 2)[int(chance.random() * 4)])


def _flatten(steps: tuple[Step, ...]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from _flatten(step.body)


def _lines(steps: tuple[Step, ...], labels: Iterator[int], indent: str) -> Iterator[str]:
    for step in steps:
        form = _ALL[step.form]
        value = chr(ord("A") + next(labels)) if step.form == "log" else str(step.value)
        opening, closing = (
            text.replace("{}", value) if step.form != "chain" else text for text in (form.opening, form.closing)
        )
        body = list(_lines(step.body, labels, indent + "  "))
        if len(body) == 1 and step.body[0].form == "log" and step.form not in ("async", "executor"):
            yield f"{indent}{opening[:-1]}{body[0].strip()[:-1]}{closing[1:]}"
        else:
            yield indent + opening
            yield from body
            yield from (indent + line for line in closing.splitlines())


def _simpler(steps: tuple[Step, ...]) -> Iterator[tuple[Step, ...]]:
    for index, step in enumerate(steps):
        before, after = steps[:index], steps[index + 1 :]
        yield *before, *after
        if step.body and step.form != "async":
            yield *before, *step.body, *after
        for body in _simpler(step.body):
            yield *before, replace(step, body=body), *after
