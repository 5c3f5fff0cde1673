"""The compiled engine, its snapshot and the lazy bundles, made once per machine, and a stock of sandboxes to reuse."""

import hashlib
import json
import marshal
import os
import platform
import tempfile
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import platformdirs
import wasmtime

from simulator import assets
from simulator.engine import sandbox
from simulator.engine.sandbox import Sandbox, Snapshot

_HERE = Path(__file__).parent
SPARES = 10
_CACHED_FILES = 20


class Image:
    def __init__(self) -> None:
        built = assets.build(_HERE.parent / "guest")
        wasm, bundle = (built / "quickjs.wasm").read_bytes(), (built / "guest.js").read_bytes()
        natives, layout = (_HERE / "natives.wat").read_bytes(), (_HERE / "sandbox.py").read_bytes()
        self._engine = engine = sandbox.new_engine()
        self._quickjs = self._compile(wasm, layout)
        self._natives = self._compile(sandbox.assemble(natives.decode()), layout)
        self._linker = sandbox.inert_linker(engine, self._quickjs)
        lazy = (built / "lazy.json").read_bytes()
        path = _cache_path(wasm, natives, layout, bundle, lazy)
        if not (stored := _read(path)):
            box = Sandbox(self._linker, self._quickjs, self._natives, None)
            booted = box.boot(bundle)
            compiled = {name: box.compile(name, script) for name, script in json.loads(lazy).items()}
            _write(path, stored := marshal.dumps((booted.pages, booted.parts, compiled)))
        pages, parts, compiled = marshal.loads(stored)
        self._snapshot = Snapshot(pages, parts)
        #: The code that a guest loads only when its program needs it, by name; see guest/build.mjs.
        self.bytecode: dict[str, bytes] = compiled
        self._spares: list[Sandbox] = []

    def acquire(self) -> Sandbox:
        try:
            box = self._spares.pop()
        except IndexError:
            box = Sandbox(self._linker, self._quickjs, self._natives, self._snapshot)
        box.start(self._snapshot)
        return box

    def release(self, box: Sandbox) -> None:
        box.stop()
        # Memory cannot shrink, and a larger one would make the next run's allocator take other paths.
        if not box.grown and len(self._spares) < SPARES:
            box.wipe(self._snapshot)
            self._spares.append(box)
        else:
            box.close()

    def _compile(self, wasm: bytes, layout: bytes) -> wasmtime.Module:
        path = _cache_path(wasm, layout)
        if stored := _read(path):
            with suppress(wasmtime.WasmtimeError):  # compiled for another processor
                return wasmtime.Module.deserialize(self._engine, stored)
        module: Any = wasmtime.Module(self._engine, wasm)
        _write(path, bytes(module.serialize()))
        return module  # type: ignore[no-any-return]


@cache
def image() -> Image:
    return Image()


def _cache_path(*inputs: bytes) -> Path:
    key = hashlib.sha256(b"\0".join((*inputs, version("wasmtime").encode(), platform.machine().encode())))
    return platformdirs.user_cache_path("looplab") / f"{key.hexdigest()[:32]}.bin"


def _read(path: Path) -> bytes | None:
    try:
        os.utime(path)  # the least recently used are the ones to go
        return path.read_bytes()
    except OSError:
        return None


def _write(path: Path, data: bytes) -> None:
    """The cache holds machine code, so only we may write to it. Without one, each start compiles."""
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        for stale in sorted(path.parent.glob("*.bin"), key=lambda old: -old.stat().st_mtime)[_CACHED_FILES:]:
            stale.unlink()
        with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as part:
            part.write(data)
        Path(part.name).replace(path)
