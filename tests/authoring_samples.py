"""A sound exercise for each way of asking, as the files of its folder."""

RACE = """setTimeout(() => console.log("timeout"));
setImmediate(() => console.log("immediate"));
process.nextTick(() => console.log("tick"));
console.log("sync");
"""
HASHES = """const { pbkdf2 } = require("crypto");
for (const rounds of [900000, 300000, 300000]) pbkdf2("a", "b", rounds, 32, "sha256", () => {});
"""


def folder(fields, program=RACE, **files):
    return {"exercise.yaml": f"title: Sample\ntopic: samples\n{fields}", "main.js": program, **files}


OF_EACH_KIND = {
    "prediction": folder("kind: predict-output\nname_queues: true\n"),
    "outputs": folder("kind: all-outputs\n"),
    "pairs": folder("kind: all-outputs\nask_for: pairs\n"),
    "timeline": folder(
        "kind: pool-timeline\nenv: {UV_THREADPOOL_SIZE: 2}\nask_for: [place, start, callback]\ndeadline_ms: 9000\n",
        HASHES,
    ),
    "transfer": folder(
        "kind: transfer\nvalues:\n"
        "  - {send: bytes, transfer: [bytes], receiver: [message.byteLength], sender: [bytes.byteLength]}\n"
        "  - {send: () => 1, receiver: [message]}\n",
        "const bytes = new ArrayBuffer(8);\n",
    ),
    "code": folder(
        "kind: code\nchecks:\n  - {same: phases, says: Print it later.}\n  - requires: setImmediate\n",
        'console.log("later");\n',
        **{"solution/main.js": 'setImmediate(() => console.log("later"));\n'},
    ),
    "quiz": folder("""kind: quiz
questions:
  - ask: Which runs first?
    weight: 2
    choose_one:
      - {text: A tick, right: true, why: Ticks come before the loop.}
      - {text: A timer, why: Timers wait for the loop., misconception: one-queue}
  - ask: Which use the pool?
    choose_all:
      - {text: fs.readFile, right: true, why: Files do.}
      - {text: dns.lookup, right: yes, why: It calls getaddrinfo.}
      - {text: net.connect, why: Sockets are polled.}
  - ask: Match the phases.
    match:
      - {text: setTimeout, match: timers, why: It is a timer.}
      - {text: setImmediate, match: check, why: It follows the poll.}
  - ask: How many threads has the pool?
    number: {value: 4, unit: threads, why: That is the default.}
"""),
    "written": folder("kind: written\nmax_words: 50\n"),
    "parts": folder("parts:\n  - {id: say, kind: predict-output}\n  - {id: tick, kind: all-outputs}\n"),
}
