"""Damaged copies of sound input. They get further into a reader than input made from nothing does."""

from random import Random

from hypothesis import strategies as st

chances = st.integers(0, 2**32).map(Random)

TEXTS = [
    *("", " ", "0", "-1", "1.5", "1e999", "nan", "9" * 5000, "\u00b2", "\u0663", "true", "a", "a" * 5000, "main.js"),
    *("../a", "/a", "a/b", "*", "[", "(", "{{", "{{a}}", "{a", "%s", "\\", '"', "\n", "\0", "\ud800", "\U0001f600"),
    *("code", "quiz", "transfer", "hidden", "generated", "1s POST /a {", "99999999999999s /", ":99999/"),
]
VALUES = [
    *TEXTS,
    None,
    True,
    -1,
    0,
    0.5,
    10**30,
    float("inf"),
    [],
    {},
    [[]],
    ["a", "a"],
    [{}],
    {"a": "1"},
    {"a": ["1"]},
]
PIECES = [
    *TEXTS,
    ": ",
    "- ",
    "\n  ",
    "&a ",
    "*a",
    "!!binary ",
    "? ",
    "|",
    "---\n",
    "%YAML 9.9\n",
    "\t",
    ",",
    '"\\U7fffffff"',
]


def damaged_data(data, chance):
    """With one value replaced, left out, or swapped for another that is in it."""
    places = list(_places(data, ()))
    path, _ = chance.choice(places)
    new = chance.choice([[], [chance.choice(places)[1]], *[[chance.choice(VALUES)]] * 3])
    return next(iter(_replaced(data, path, new)), None)


def damaged_text(text, chance):
    """With a few stretches replaced. It can be bytes."""
    for _ in range(chance.randint(1, 3)):
        start, other = chance.randint(0, len(text)), chance.randint(0, len(text))
        length = chance.choice([0, 1, 2, 4, 20])
        if isinstance(text, bytes):
            piece = chance.choice([b"\0" * length, b"\xff" * length, chance.randbytes(length), b""])
        else:
            piece = chance.choice(PIECES)
        text = text[:start] + chance.choice([piece, piece, text[other : other + length]]) + text[start + length :]
    return text


def _places(data, path):
    yield path, data
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield from _places(value, (*path, key))


def _replaced(data, path, new):
    """A list of the result, or an empty one if it is left out."""
    if not path:
        return new
    inner = _replaced(data[path[0]], path[1:], new)
    if isinstance(data, list):
        return [[*data[: path[0]], *inner, *data[path[0] + 1 :]]]
    return [{key: value for key, value in data.items() if key != path[0]} | dict(zip(path[:1], inner, strict=False))]
