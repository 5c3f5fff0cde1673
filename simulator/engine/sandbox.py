"""One QuickJS instance on a wasmtime fiber.

This is the only Python that touches wasmtime's private bindings and the guest's memory layout. Both
packages are pinned, and tests/simulator/test_sandbox.py guards what is assumed of them.
"""

import ctypes
import json
import re
import struct
from ctypes import POINTER, byref
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NoReturn

import wasmtime
from wasmtime import _ffi

from simulator.engine import pages
from simulator.results import SimulatorError

ffi: Any = _ffi

#: The guest yields to Python whenever it has used this much fuel.
SLICE = 2_000_000
#: The largest reply, and about the largest record.
BOX_SIZE = 8 << 20

_PAGE = 1 << 16
_ENGINE_PAGES = 18  # QuickJS's own data, a stack that we do not use, and the start of its heap
_ENGINE_STACK = 1 << 20
_HEAP_ROOM = 8 << 20  # what a run may allocate before the memory grows, or cycles are collected
_MEMORY_CEILING = 320 << 20  # refuses one huge allocation; the run's own limit is lower
_FULL_TANK = 1 << 60

# Our part of the memory follows QuickJS's: a stack deep enough for Node's 10,000 frames, the two
# boxes, and a page of variables. The rest of the heap comes after that.
_STACK_SIZE, _STACK_SLACK = 2560 << 10, 256 << 10
_INBOX = _ENGINE_PAGES * _PAGE + _STACK_SLACK + _STACK_SIZE
_OUTBOX = _INBOX + BOX_SIZE
_VARIABLES = _OUTBOX + BOX_SIZE
_SLOTS = "PARKED COMMITTED WRITTEN INBOX_SIZE INTERRUPT HEAP_END LAST_JOB JOB_COUNT RESULT HOOK ARGUMENTS BUNDLE_NAME"
_AT = {name: _VARIABLES + 8 * index for index, name in enumerate(_SLOTS.split())}
_PARKED, _COMMITTED, _INBOX_SIZE = _AT["PARKED"], _AT["COMMITTED"], _AT["INBOX_SIZE"]
_STATUS = struct.Struct("<I4xI")
_WORD = struct.Struct("<I")

# Of each area that a run may leave something in, it nearly always uses this much. Clearing that is quicker than
# having the system hand it back page by page.
_USUAL_STACK, _USUAL_BOX, _USUAL_HEAP = _PAGE, _PAGE, 5 * _PAGE


class Garbled(Exception):
    """The guest said something that its bindings never would, so its program has tampered with them."""


def _no_constant(name: str) -> NoReturn:
    raise ValueError(name)


_decode = json.JSONDecoder(parse_constant=_no_constant).raw_decode


def read_records(written: bytes | memoryview) -> list[Any]:
    """Each is JSON, and has a comma after it."""
    try:
        records: list[Any] = _decode(f"[{str(written[:-1], 'utf-8', 'replace')}]")[0]
    except (ValueError, RecursionError):
        raise Garbled("its outbox is not JSON") from None
    return records


class State(IntEnum):
    RUNNING = 0  # its slice ended
    WAITING = 1  # for a reply
    FLUSHING = 2  # for its outbox to be read
    OVERFLOWING = 3  # a record does not fit; it cannot go on


@dataclass(frozen=True)
class Snapshot:
    """The memory of a guest that has loaded the bindings and run nothing else."""

    pages: int
    parts: tuple[tuple[int, bytes], ...]


def new_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.parallel_compilation = False  # else compiling in a forked child hangs
    config.max_wasm_stack = 32 << 20
    ffi.wasmtime_config_async_stack_size_set(config.ptr(), 34 << 20)
    ffi.wasmtime_config_macos_use_mach_ports_set(config.ptr(), False)  # they do not survive a fork
    return wasmtime.Engine(config)


def assemble(template: str) -> bytes:
    """Compile natives.wat against this layout."""
    layout = _AT | {state.name: state.value for state in State}
    layout |= {"STACK_TOP": _INBOX, "STACK_SIZE": _STACK_SIZE, "INBOX": _INBOX, "OUTBOX": _OUTBOX, "SLICE": SLICE}
    layout |= {"FLUSH_AT": 1 << 20, "OUTBOX_ROOM": BOX_SIZE - 64}
    layout |= {"TABLE": 533, "JOB_LIST": 692}  # the size of QuickJS's table; offsetof(JSRuntime, job_list)
    return bytes(wasmtime.wat2wasm(re.sub(r"\{\{(?!NAME)(\w+)}}", lambda name: str(layout[name[1]]), template)))


def inert_linker(engine: wasmtime.Engine, quickjs: wasmtime.Module) -> wasmtime.Linker:
    """Answer 0 to everything that QuickJS imports, so that it reaches no clock, file or socket."""
    linker = wasmtime.Linker(engine)
    for wanted in quickjs.imports:
        assert isinstance(wanted.type, wasmtime.FuncType)
        answer = 0 if wanted.type.results else None
        linker.define_func(wanted.module, wanted.name or "", wanted.type, lambda *_, answer=answer: answer)
    return linker


class Sandbox:
    def __init__(
        self, linker: wasmtime.Linker, quickjs: wasmtime.Module, natives: wasmtime.Module, snapshot: Snapshot | None
    ) -> None:
        self._store = store = wasmtime.Store(linker.engine)
        store.set_limits(memory_size=_MEMORY_CEILING)
        store.set_fuel(_FULL_TANK)
        self._context = store._context()
        engine_exports: Any = linker.instantiate(store, quickjs).exports(store)
        imports = [engine_exports[wanted.name] for wanted in natives.imports]
        self._exports: Any = wasmtime.Instance(store, natives, imports).exports(store)
        self._wasm_memory: Any = engine_exports["memory"]
        self._engine_stack_top = engine_exports["__stack_pointer"].value(store)
        self._pages = snapshot.pages if snapshot else _VARIABLES // _PAGE + 1
        self._call("attach", self._pages)
        # The address is stable, because wasmtime reserves the whole 4 GiB.
        self._base = ctypes.addressof(self._wasm_memory.data_ptr(store).contents)
        self._memory = memoryview((ctypes.c_char * _MEMORY_CEILING).from_address(self._base)).cast("B")
        self._future: Any = None
        self._tank = ctypes.c_uint64()
        self._tank_address = byref(self._tank)
        self._read = self._parks = 0
        self.state = State.RUNNING
        #: Fuel used since `start`.
        self.fuel = 0

    def boot(self, bundle: bytes) -> Snapshot:
        name = b"node:internal\0"
        self._memory[_AT["BUNDLE_NAME"] : _AT["BUNDLE_NAME"] + len(name)] = name
        self._fill_inbox(bundle)
        self._call("boot", _HEAP_ROOM)
        if self._word(_AT["HOOK"] + 4) != 0xFFFFFFFF:
            said = bytes(self._memory[_OUTBOX : _OUTBOX + self._word(_COMMITTED)]).decode()
            raise SimulatorError(f"The guest's bindings failed to load. {said}")
        size, stack_top = self.memory_size, self._engine_stack_top
        # The allocator keeps a marker at the very end, and nothing between that and HEAP_END.
        spans = (0, stack_top - _ENGINE_STACK), (stack_top, _ENGINE_PAGES * _PAGE)
        more = (_VARIABLES, _VARIABLES + 256), (_VARIABLES + _PAGE, self._word(_AT["HEAP_END"])), (size - 256, size)
        return Snapshot(size // _PAGE, tuple((start, bytes(self._memory[start:end])) for start, end in spans + more))

    def compile(self, name: str, script: str) -> bytes:
        """A script's bytecode. Only a sandbox that has booted, and never started, can do this."""
        self._fill_inbox(script.encode())
        if not (address := self._call("compile", 0)):
            raise SimulatorError(f"The bundle {name} does not compile.")
        return bytes(self.view(address, self._word(_AT["RESULT"])))

    def start(self, snapshot: Snapshot) -> None:
        for start, data in snapshot.parts:
            self._memory[start : start + len(data)] = data
        ffi.wasmtime_context_fuel_async_yield_interval(self._context, SLICE)
        ffi.wasmtime_context_set_fuel(self._context, _FULL_TANK)
        self._read = self._parks = self.fuel = 0
        self.state = State.RUNNING
        # The fiber reads all of these later, so they must outlive this method.
        self._trap, self._error = POINTER(ffi.wasm_trap_t)(), POINTER(ffi.wasmtime_error_t)()
        self._argument = (ffi.wasmtime_val_t * 1)()
        function = byref(self._exports["serve"]._func)
        self._future = ffi.wasmtime_func_call_async(
            self._context, function, self._argument, 1, None, 0, byref(self._trap), byref(self._error)
        )

    def stop(self) -> None:
        """Drop the fiber wherever it is. No program can catch this."""
        if self._future is not None:
            ffi.wasmtime_call_future_delete(self._future)
            self._future = None

    def wipe(self, snapshot: Snapshot) -> None:
        """Zero all that `start` will not write over, such as the last program's source."""
        address, heap = snapshot.parts[-2]
        heap_end = address + len(heap)
        unused_heap = (heap_end + _USUAL_HEAP) // _PAGE * _PAGE
        for start, end in (
            (_INBOX - _USUAL_STACK, _INBOX + _USUAL_BOX),
            (_OUTBOX, _OUTBOX + _USUAL_BOX),
            (_VARIABLES, _VARIABLES + _PAGE),
            (heap_end, unused_heap),
        ):
            ctypes.memset(self._base + start, 0, end - start)
        for start, end in (
            (self._engine_stack_top - _ENGINE_STACK, self._engine_stack_top),
            (_ENGINE_PAGES * _PAGE, _INBOX - _USUAL_STACK),
            (_INBOX + _USUAL_BOX, _OUTBOX),
            (_OUTBOX + _USUAL_BOX, _VARIABLES),
            (unused_heap, self.memory_size),
        ):
            pages.discard(self._base + start, end - start)

    def close(self) -> None:
        """Give the memory back now, not at some later collection."""
        self._store.close()

    def reply(self, value: object) -> None:
        self._fill_inbox(json.dumps(value).encode())

    def resume(self) -> list[Any]:
        """Run until the slice ends or the guest parks, and return the records that it wrote."""
        memory = self._memory
        if self.state:
            _STATUS.pack_into(memory, _PARKED, 0, 0)
            self._read = 0
        if ffi.wasmtime_call_future_poll(self._future):
            raise self._failure()
        ffi.wasmtime_context_get_fuel(self._context, self._tank_address)
        state, committed = _STATUS.unpack_from(memory, _PARKED)
        if state > State.OVERFLOWING:
            raise Garbled("it is in no known state")
        used = _FULL_TANK - self._tank.value - self._parks * SLICE
        if state and used - SLICE >= self.fuel:  # a guest that only says it has parked gets nothing back
            self._parks += 1
            used -= SLICE
        self.state, self.fuel = state, used
        if committed <= self._read:
            return []
        start, self._read = self._read, committed
        return read_records(memory[_OUTBOX + start : _OUTBOX + min(committed, BOX_SIZE)])

    def interrupt(self) -> None:
        """Make the running code throw soon, which is the only way to learn its line."""
        _WORD.pack_into(self._memory, _AT["INTERRUPT"], 1)

    @property
    def memory_size(self) -> int:
        return int(ffi.wasmtime_memory_data_size(self._context, byref(self._wasm_memory._memory)))

    @property
    def grown(self) -> int:
        """Bytes of memory beyond what every guest starts with."""
        return self.memory_size - self._pages * _PAGE

    def view(self, address: int, size: int) -> memoryview:
        """Part of the guest's memory, valid until `stop`."""
        if not 0 <= address <= address + size <= self.memory_size:
            raise Garbled("it named bytes outside its memory")
        return self._memory[address : address + size]

    def _call(self, name: str, argument: int) -> Any:
        """Call one of the natives directly. The store allows that only until its first fiber."""
        return self._exports[name](self._store, argument)

    def _fill_inbox(self, data: bytes) -> None:
        if len(data) >= BOX_SIZE:
            raise OverflowError
        self._memory[_INBOX : _INBOX + len(data) + 1] = data + b"\0"
        _WORD.pack_into(self._memory, _INBOX_SIZE, len(data))

    def _word(self, address: int) -> int:
        return int(_WORD.unpack_from(self._memory, address)[0])

    def _failure(self) -> Exception:
        self.stop()
        if self._trap:
            trap = wasmtime.Trap._from_ptr(self._trap)
            if trap.trap_code == wasmtime.TrapCode.STACK_OVERFLOW:
                return RecursionError()
            return Garbled("it crashed the engine")
        reason = wasmtime.WasmtimeError._from_ptr(self._error) if self._error else "it stopped serving"
        return SimulatorError(f"The guest failed: {reason}")
