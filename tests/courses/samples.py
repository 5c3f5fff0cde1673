"""Small exercises, as the files of their folders."""

PREDICTION = {
    "exercise.yaml": "kind: predict-output\ntitle: Tick or sync\ntopic: queues\n",
    "prompt.md": "Which comes **first**?",
    "main.js": 'process.nextTick(() => console.log("tick"));\nconsole.log("sync");\n',
}

SECRET = "NOT_FOR_STUDENTS_EYES"
CODE = {
    "exercise.yaml": (
        f"# {SECRET}\nkind: code\ntitle: Defer it\ntopic: queues\n"
        "files: {shown.js: read-only, hidden.js: hidden}\nchecks: [{same: phases}]\n"
    ),
    "main.js": 'console.log("later"); // starter\n',
    "shown.js": "exports.visible = true;\n",
    "hidden.js": f'exports.key = "{SECRET}";\n',
    "solution/main.js": f'setImmediate(() => console.log("later")); // {SECRET}\n',
    "alternatives/named/main.js": f'setImmediate(function {SECRET}() {{ console.log("later"); }});\n',
}
#: An answer to it that calls a part of Node that is not simulated.
UNDECIDABLE = {"main:file:main.js": 'require("node:dgram").createSocket("udp4");'}

_FOUR_QUEUES = """\
setImmediate(() => console.log("immediate"));
Promise.resolve().then(() => console.log("promise"));
process.nextTick(() => console.log("tick"));
console.log("sync");
"""
_RACE = """\
setTimeout(() => console.log("timeout"));
setImmediate(() => console.log("immediate"));
console.log("sync");
"""
_HASHES = """\
const { pbkdf2 } = require("node:crypto");
pbkdf2("a", "salt", 3000000, 32, "sha256", () => {});
pbkdf2("b", "salt", 500000, 32, "sha256", () => {});
pbkdf2("c", "salt", 500000, 32, "sha256", () => {});
"""


def _exercise(title, fields, files):
    return {"exercise.yaml": f"title: {title}\ntopic: samples\n{fields}", "prompt.md": "Work it out.", **files}


ORDERING = _exercise(
    "Four queues",
    "kind: predict-output\nlines: shuffled\nhints: [First nudge, Second nudge]",
    {"main.js": _FOUR_QUEUES, "explanation.md": f"Ticks lead. {SECRET}"},
)
QUEUES = _exercise("Name them", "kind: predict-output\nlines: shuffled\nname_queues: true", {"main.js": _FOUR_QUEUES})
VARYING = _exercise(
    "A number",
    "kind: predict-output\nparameters: {n: {from: 1, to: 1000000}}",
    {"main.js": "console.log(<<n>>);"},
)
OUTPUTS = _exercise("A race", "kind: all-outputs", {"main.js": _RACE})
PAIRS = _exercise("Pairs", "kind: all-outputs\nask_for: pairs", {"main.js": _RACE})
POOL = _exercise("Three hashes", "kind: pool-timeline\nenv: {UV_THREADPOOL_SIZE: 2}", {"main.js": _HASHES})
TRANSFER = _exercise(
    "A buffer",
    "kind: transfer\nvalues:\n"
    "- {send: buffer, transfer: [buffer], receiver: [message.byteLength], sender: [buffer.byteLength]}",
    {"main.js": "const buffer = new ArrayBuffer(8);"},
)
QUIZ = _exercise(
    "A quiz",
    f"""\
kind: quiz
questions:
- ask: Which runs first?
  choose_one:
  - {{text: "`process.nextTick`", right: true, why: It leads. {SECRET}}}
  - {{text: A promise, why: It follows., misconception: promise-before-tick}}
- ask: Which use the pool?
  choose_all:
  - {{text: Files, right: true, why: They do.}}
  - {{text: Hashes, right: true, why: They do.}}
  - {{text: Sockets, why: They do not.}}
- ask: In which phase?
  match:
  - {{text: setTimeout, match: timers, why: So it is named.}}
  - {{text: setImmediate, match: check, why: After poll.}}
- ask: How many threads has the pool?
  number: {{value: 4, unit: threads, why: By default.}}
""",
    {},
)
PARTS = _exercise(
    "In parts",
    f"""\
parts:
- {{id: predict, title: Predict, kind: predict-output, hints: [Part nudge]}}
- id: configure
  title: Configure
  kind: code
  files: {{main.js: read-only}}
  open_env: [MODE]
- {{id: why, title: Explain, kind: written, weight: 2, max_words: 20, explanation: Model answer {SECRET}}}
""",
    {
        "main.js": 'setImmediate(() => console.log(process.env.MODE ?? "slow"));',
        "solution/configure/answer.yaml": "env: {MODE: fast}",
    },
)
TWO_FILES = _exercise(
    "Two files",
    "kind: code\nscenarios: [{name: in English, env: {WORD: later}}, {name: other, hidden: true, env: {WORD: "
    f"{SECRET}}}}}]",
    {
        "main.js": 'require("./say")("now");',
        "say.js": "module.exports = (word) => console.log(word);",
        "solution/main.js": 'require("./say")(process.env.WORD);',
        "solution/say.js": "module.exports = (word) => setImmediate(() => console.log(word));",
    },
)
OF_EVERY_KIND = {
    "ordering": ORDERING,
    "queues": QUEUES,
    "varying": VARYING,
    "outputs": OUTPUTS,
    "pairs": PAIRS,
    "pool": POOL,
    "transfer": TRANSFER,
    "quiz": QUIZ,
    "parts": PARTS,
    "two-files": TWO_FILES,
}


def write_folder(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
