"""require and import: finding a module, and telling which kind it is. Both read files synchronously."""

import json
import posixpath
import re

from simulator import costs, limits
from simulator.files import PATH_MAX, FileSystem
from simulator.isolate import Isolate
from simulator.ops import op
from simulator.program import ROOT
from simulator.recorder import place
from simulator.results import StopReason
from simulator.source.marks import mark
from simulator.source.syntax import TooIntricate

#: Ends the source of a hidden file, so that no error message quotes it.
HIDDEN = "\n// hidden"

# Like Node, find the names that `import` can take from a CommonJS file without running it.
_ASSIGNED = re.compile(
    r"""\bexports(?:\.([\w$]+)|\[['"]([\w$]+)['"]])\s*=(?!=)|defineProperty\(\s*(?:module\.)?exports,\s*['"]([\w$]+)"""
)
_LITERAL = re.compile(r"\bmodule\.exports\s*=\s*\{")
_PROPERTY = re.compile(r"""\s*+['"]?([A-Za-z_$][\w$]*)['"]?\s*+(?::\s*+(?=[A-Za-z_$])[\w$]+\s*|(?!\s*:))(,?)""")
_REEXPORT = re.compile(r"""\bmodule\.exports\s*=\s*require\(['"](\.[^'"]*)['"]\)""")
_COMMENT = re.compile(r"//.*|/\*[^*]{0,2000}\*/")


class Preload:
    def __init__(self, isolate: Isolate) -> None:
        self._pending = isolate.process.program.preload

    def opening(self, kind: str) -> str:
        """A mark for the start of the thread's first module, which runs the program's `preload` before it."""
        if not self._pending:
            return ""
        path, self._pending = json.dumps(f"{ROOT}/{self._pending}"), None
        if kind == "module":
            return f"/*«*/import {path};/*»*/"
        # Outside the function that wraps the file, where none of the file's own text can come first.
        return f"/*«*/}},$ll.preload({path}),function (exports, require, module, __filename, __dirname) {{/*»*/"


@op("module.resolve")
def resolve(isolate: Isolate, specifier: str, folder: str, exact: bool) -> str | None:
    """The file that a specifier names. `import` wants a relative one to be `exact`; `require` guesses."""
    files = isolate.process.part(FileSystem)
    if len(folder) + len(specifier) >= PATH_MAX:
        return None
    if re.match(r"/|\.\.?(/|$)", specifier):
        path = posixpath.normpath(posixpath.join(folder, specifier))
        return (path if files.text(path) is not None else None) if exact else _guess(files, path)
    for parent in _upwards(files, folder):
        if found := _guess(files, posixpath.normpath(f"{parent}/node_modules/{specifier}")):
            return found
    return None


@op("module.load")
def load(isolate: Isolate, path: str, source: str | None = None) -> tuple[str, str]:
    """A module's format ("json", "commonjs" or "module") and its marked source."""
    files = isolate.process.part(FileSystem)
    source = (files.text(path) or "") if source is None else source
    if len(source) > limits.SOURCE or len(path) > PATH_MAX:
        raise limits.out_of_memory()
    isolate.process.meter.charge(len(source) * limits.PER_SOURCE_BYTE)
    isolate.thread.spend(costs.LOAD_MODULE)
    if path.endswith(".json"):
        return "json", source.removeprefix("\ufeff")
    try:
        marked = mark(source, path)
    except TooIntricate:
        message = "This file is too large or too deeply nested for the simulator to read."
        raise limits.LimitReached(StopReason.FUEL, message, place(f"at {path}:1:1")) from None
    files.meter.charge(marked.surcharge)
    declared = {".mjs": "module", ".cjs": "commonjs"}.get(posixpath.splitext(path)[1]) or _declared_type(files, path)
    kind = declared or ("module" if marked.is_module else "commonjs")
    opening = isolate.part(Preload).opening(kind)
    if prologue := isolate.process.program.prologues.get(path.removeprefix(f"{ROOT}/")):
        opening += f"/*«*/{prologue}/*»*/"
    return kind, opening + marked.source + HIDDEN * files.is_hidden(path)


@op("module.isProtected")
def is_protected(isolate: Isolate, path: str) -> bool:
    return isolate.process.part(FileSystem).is_protected(path)


@op("module.isHidden")
def is_hidden(isolate: Isolate, path: str) -> bool:
    return isolate.process.part(FileSystem).is_hidden(path)


@op("module.importLine")
def import_line(isolate: Isolate, path: str, specifier: str) -> str:
    source = "" if is_hidden(isolate, path) else isolate.process.part(FileSystem).text(path) or ""
    isolate.process.meter.charge(len(source) * limits.PER_SCANNED_BYTE)
    found = source.replace('"', "'").find(f"'{specifier}'")
    return f"at {path}:{source.count(chr(10), 0, found) + 1}:1" if found >= 0 else ""


@op("module.exports")
def exported_names(isolate: Isolate, path: str) -> list[str]:
    files = isolate.process.part(FileSystem)
    names: list[str] = []
    for _ in range(8):
        source = _COMMENT.sub("", _scanned(files, path))
        names += ["".join(groups) for groups in _ASSIGNED.findall(source)]
        for literal in _LITERAL.finditer(source):
            position = literal.end()
            while found := _PROPERTY.match(source, position):
                names.append(found[1])
                position = found.end() if found[2] else len(source)
        other = _REEXPORT.search(source)
        if not other or not (path := resolve(isolate, other[1], posixpath.dirname(path), False) or ""):
            break
    return list(dict.fromkeys(names))


def _guess(files: FileSystem, path: str) -> str | None:
    main = _manifest(files, path).get("main")
    bases = [path, *([posixpath.normpath(f"{path}/{main}")] if isinstance(main, str) else [])]
    candidates = [base + ending for base in bases for ending in ("", ".js", ".json")]
    candidates += [base + ending for base in reversed(bases) for ending in ("/index.js", "/index.json")]
    candidates.sort(key=lambda candidate: not files.is_protected(candidate))  # nothing can shadow these
    return next((candidate for candidate in candidates if files.text(candidate) is not None), None)


def _declared_type(files: FileSystem, path: str) -> str | None:
    for folder in _upwards(files, posixpath.dirname(path)):
        if files.text(f"{folder}/package.json") is not None:
            declared = _manifest(files, folder).get("type")
            return str(declared) if declared in ("module", "commonjs") else None
    return None


def _manifest(files: FileSystem, folder: str) -> dict[str, object]:
    try:
        manifest = json.loads(_scanned(files, f"{folder}/package.json").removeprefix("\ufeff") or "{}")
    except (ValueError, RecursionError):
        return {}
    return manifest if isinstance(manifest, dict) else {}


def _scanned(files: FileSystem, path: str) -> str:
    """The text of a file that is about to be searched; empty if it is absent."""
    if len(text := files.text(path) or "") > limits.SOURCE:
        raise limits.out_of_memory()
    files.meter.charge(len(text) * limits.PER_SCANNED_BYTE)
    return text


def _upwards(files: FileSystem, folder: str) -> list[str]:
    steps = folder.rstrip("/").split("/")
    files.meter.charge(len(steps) * len(folder) * limits.PER_SCANNED_BYTE)
    return ["/".join(steps[:length]) for length in range(len(steps), 0, -1)]
