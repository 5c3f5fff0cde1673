"""fs: the system calls that each function makes, in Node's order. Each is one trip, unless the form is sync."""

import posixpath
import string
from collections import deque
from collections.abc import Callable
from functools import partial
from random import Random
from stat import S_ISDIR
from typing import NoReturn, TypeVar

from simulator import costs
from simulator.files import (
    O_CREAT,
    O_EXCL,
    O_RDONLY,
    O_RDWR,
    O_TRUNC,
    O_WRONLY,
    Access,
    FileError,
    FileSystem,
    OpenFile,
    Status,
    absolute,
)
from simulator.kernel.clock import Moment
from simulator.node.pool_calls import Caller, Failure, FirstUses, Form, Steps, pooled

T = TypeVar("T")

#: The most that readFile and promises.writeFile move in one trip; and readFile, if the file seemed empty.
_PIECE, _UNSIZED_PIECE = 512 << 10, 64 << 10
_COPYFILE_EXCL = 1

#: A descriptor, or a file that the call has opened for itself.
File = int | OpenFile


def _files(caller: Caller) -> FileSystem:
    return caller.isolate.process.part(FileSystem)


# Thousands of calls may be waiting, and closures would give Python's collector several times as much to walk.


def _attempt(caller: Caller, act: Callable[..., T], arguments: tuple[object, ...], at: Moment, what: object) -> object:
    try:
        return act(Access(at, what, caller.isolate if caller.form is Form.SYNC else caller), *arguments)
    except FileError as error:
        return error.with_traceback(None)


def _syscall(
    caller: Caller, name: str, parameters: str, act: Callable[..., T], *arguments: object, size: int = 0, **paths: str
) -> Steps[T]:
    """`act` takes an `Access` and the arguments. `paths` are for the error."""
    effect = partial(_attempt, caller, act, arguments)
    result: T | FileError = yield caller.trip(name, costs.file_call(name, size), parameters, effect)
    if isinstance(result, FileError):
        raise Failure(code=result.code, syscall=name, **paths)
    return result


def _on_path(caller: Caller, name: str, path: str, act: Callable[..., T], *arguments: object) -> Steps[T]:
    return _syscall(caller, name, f"path={absolute(path)}", act, path, *arguments, path=path)


def _known(caller: Caller, file: File) -> OpenFile | None:
    """What a descriptor means now, for the trace and the cost. It may be closed before the job runs."""
    return _files(caller).described(file) if isinstance(file, int) else file


def _use(access: Access, caller: Caller, file: File, act: Callable[..., T], *arguments: object) -> T:
    return act(access, _files(caller).use(access, file) if isinstance(file, int) else file, *arguments)


def _on_file(
    caller: Caller, name: str, file: File, act: Callable[..., T], *arguments: object, size: int = 0
) -> Steps[T]:
    known = _known(caller, file)
    return _syscall(caller, name, f"path={known.path}" if known else "", _use, caller, file, act, *arguments, size=size)


def _with_file(
    caller: Caller, target: str | int, flags: int, mode: int, body: Callable[..., Steps[T]], *arguments: object
) -> Steps[T]:
    """Open a path, run `body` on the file and close it whatever happens. A descriptor stays open."""
    if isinstance(target, int):
        return (yield from body(caller, target, *arguments))
    file = yield from _on_path(caller, "open", target, _files(caller).open, flags, mode)
    try:
        result = yield from body(caller, file, *arguments)
    except Failure:
        yield from _close_own(caller, file)
        raise
    yield from _close_own(caller, file)
    return result


def _close_own(caller: Caller, file: OpenFile) -> Steps[None]:
    caller.on_abort = None
    yield caller.trip("close", costs.file_call("close", 0), f"path={file.path}")
    _files(caller).release(file.inode)


def _abort(caller: Caller, file: File) -> Steps[NoReturn]:
    if isinstance(file, OpenFile):
        yield from _close_own(caller, file)
    raise Failure(code="ABORT_ERR")


def _read(caller: Caller, file: File, size: int, position: int | None = None) -> Steps[bytes]:
    files, known = _files(caller), _known(caller, file)

    def act(access: Access, opened: OpenFile) -> bytes:
        if position is None and isinstance(file, int):
            files.seek_in_turn(access, opened)
        data = files.read(access, opened, size, position)
        caller.keep(data)
        return data

    return _on_file(caller, "read", file, act, size=min(size, len(known.inode.data)) if known else 0)


def _write(caller: Caller, file: File, data: bytes, position: int | None = None) -> Steps[int]:
    def act(access: Access, opened: OpenFile) -> int:
        if opened.inode.device in ("stdout", "stderr"):
            caller.prints += ((opened.inode.device, data),)
        return _files(caller).write(access, opened, data, position)

    return _on_file(caller, "write", file, act, size=len(data))


def _fsync(caller: Caller, file: File) -> Steps[None]:
    return _on_file(caller, "fsync", file, lambda access, opened: None)


def _read_all(caller: Caller, file: File) -> Steps[bytes]:
    abort = partial(_abort, caller, file)
    caller.on_abort = abort if caller.form is Form.PROMISE else None
    size = (yield from _on_file(caller, "fstat", file, _files(caller).fstat)).size
    caller.on_abort = abort
    piece = size if caller.form is Form.SYNC else _PIECE
    pieces, total = [], 0
    while data := (yield from _read(caller, file, min(piece, size - total) if size else _UNSIZED_PIECE)):
        pieces.append(data)
        if (total := total + len(data)) == size:
            break
    return b"".join(pieces)


@pooled("fs.readFile")
def read_file(caller: Caller, target: str | int, flags: int) -> Steps[bytes]:
    if caller.form is Form.CALLBACK:
        caller.isolate.part(FirstUses).pay("readFile", costs.FIRST_READ_FILE)
    return _with_file(caller, target, flags, 0o666, _read_all)


def _write_all(caller: Caller, file: File, data: bytes, flush: bool) -> Steps[None]:
    caller.on_abort = partial(_abort, caller, file)
    if caller.form is Form.PROMISE and (data or isinstance(file, OpenFile)):
        for start in range(0, len(data), _PIECE):
            yield from _write(caller, file, data[start : start + _PIECE])
    else:
        yield from _write(caller, file, data)
    caller.on_abort = None
    if flush:
        yield from _fsync(caller, file)


@pooled("fs.appendFile")
@pooled("fs.writeFile")
def write_file(caller: Caller, target: str | int, data: bytes, flags: int, mode: int, flush: bool) -> Steps[None]:
    caller.keep(data)
    return _with_file(caller, target, flags, mode, _write_all, data, flush)


def _resize(caller: Caller, file: File, size: int) -> Steps[None]:
    return _on_file(caller, "ftruncate", file, _files(caller).ftruncate, max(0, size))


@pooled("fs.truncate")
@pooled("fs.ftruncate")
def truncate(caller: Caller, target: str | int, size: int) -> Steps[None]:
    return _with_file(caller, target, O_RDWR, 0o666, _resize, size)


@pooled("fs.open")
def open_file(caller: Caller, path: str, flags: int, mode: int) -> Steps[int]:
    files = _files(caller)
    return _on_path(caller, "open", path, lambda at, _: files.add_descriptor(files.open(at, path, flags, mode)))


@pooled("fs.close")
def close(caller: Caller, descriptor: int) -> Steps[None]:
    return _on_file(caller, "close", descriptor, lambda access, _: _files(caller).close(access, descriptor))


@pooled("fs.read")
def read(caller: Caller, descriptor: int, size: int, position: int) -> Steps[bytes]:
    return _read(caller, descriptor, max(0, size), None if position < 0 else position)


@pooled("fs.write")
def write(caller: Caller, descriptor: int, data: bytes, position: int) -> Steps[int]:
    caller.keep(data)
    return _write(caller, descriptor, data, None if position < 0 else position)


@pooled("fs.fsync")
@pooled("fs.fdatasync")
def fsync(caller: Caller, descriptor: int) -> Steps[None]:
    return _fsync(caller, descriptor)


@pooled("fs.fstat")
def fstat(caller: Caller, descriptor: int) -> Steps[Status]:
    return _on_file(caller, "fstat", descriptor, _files(caller).fstat)


@pooled("fs.stat")
def stat(caller: Caller, path: str) -> Steps[Status]:
    return _on_path(caller, "stat", path, _files(caller).stat)


@pooled("fs.lstat")
def lstat(caller: Caller, path: str) -> Steps[Status]:
    return _on_path(caller, "lstat", path, _files(caller).stat)


@pooled("fs.exists")
@pooled("fs.access")
def check_access(caller: Caller, path: str, permissions: int) -> Steps[None]:
    return _on_path(caller, "access", path, _files(caller).access, permissions)


@pooled("fs.chmod")
def chmod(caller: Caller, path: str, mode: int) -> Steps[None]:
    return _on_path(caller, "chmod", path, _files(caller).chmod, mode)


@pooled("fs.unlink")
def unlink(caller: Caller, path: str) -> Steps[None]:
    return _on_path(caller, "unlink", path, _files(caller).unlink)


@pooled("fs.rmdir")
def rmdir(caller: Caller, path: str) -> Steps[None]:
    return _on_path(caller, "rmdir", path, _files(caller).rmdir)


@pooled("fs.rename")
def rename(caller: Caller, path: str, dest: str) -> Steps[None]:
    parameters = f"path={absolute(path)} dest={absolute(dest)}"
    return _syscall(caller, "rename", parameters, _files(caller).rename, path, dest, path=path, dest=dest)


@pooled("fs.copyFile")
def copy_file(caller: Caller, path: str, dest: str, mode: int) -> Steps[None]:
    files = _files(caller)

    def act(access: Access) -> None:
        source = files.open(access, path, O_RDONLY)
        try:
            status = files.fstat(access, source)
            data = files.read(access, source, status.size)
        finally:
            files.release(source.inode)
        flags = O_WRONLY | O_CREAT | O_TRUNC | (O_EXCL if mode & _COPYFILE_EXCL else 0)
        copy = files.open(access, dest, flags, status.mode)
        files.write(access, copy, data)
        files.release(copy.inode)

    parameters = f"path={absolute(path)} dest={absolute(dest)}"
    return _syscall(caller, "copyfile", parameters, act, size=files.size(absolute(path)), path=path, dest=dest)


@pooled("fs.realpath")
def realpath(caller: Caller, path: str) -> Steps[str]:
    """Only the promise form asks the system. The others look at each folder on the way."""
    resolved = absolute(path)
    if caller.form is Form.PROMISE:
        yield from _on_path(caller, "realpath", path, _files(caller).stat)
    else:
        names = resolved.split("/")
        for length in range(2, len(names) + 1):
            yield from lstat(caller, "/".join(names[:length]) or "/")
    return resolved


@pooled("fs.mkdir")
def mkdir(caller: Caller, path: str, mode: int, recursive: bool) -> Steps[str | None]:
    """The result is the first folder that a recursive call made. Node makes a trip for each attempt."""
    files = _files(caller)
    if not recursive:
        yield from _on_path(caller, "mkdir", path, files.mkdir, mode)
        return None

    def attempt(access: Access, folder: str) -> str | None:
        try:
            files.mkdir(access, folder, mode)
        except FileError as error:
            if error.code not in ("EEXIST", "ENOENT"):
                raise
            return error.code
        return None

    def require_directory(access: Access, folder: str) -> None:
        if not S_ISDIR(files.stat(access, folder).mode):
            raise FileError("EEXIST")

    first, pending, orphans = None, [path], set()
    while pending:
        folder = pending.pop()
        code = yield from _on_path(caller, "mkdir", folder, attempt)
        if code == "ENOENT":
            if folder in orphans or not (parent := posixpath.dirname(folder.rstrip("/"))):
                raise Failure(code=code, syscall="mkdir", path=path)
            orphans.add(folder)
            pending += folder, parent
        elif code:
            yield from _on_path(caller, "mkdir", folder, require_directory)
        else:
            first = first or folder
    return first


@pooled("fs.mkdtemp")
def mkdtemp(caller: Caller, prefix: str) -> Steps[str]:
    """The name depends on the seed, but it is not counted as randomness: programs use it and seldom print it."""
    process = caller.isolate.process
    letters = Random(f"{process.seed} {next(process.ids)}").choices(string.ascii_letters + string.digits, k=6)
    path, template = prefix + "".join(letters), f"{prefix}XXXXXX"
    yield from _syscall(
        caller, "mkdtemp", f"path={absolute(template)}", _files(caller).mkdir, path, 0o700, path=template
    )
    return path


def _scandir(caller: Caller, path: str) -> Steps[list[tuple[str, int]]]:
    return _on_path(caller, "scandir", path, _files(caller).scandir)


@pooled("fs.readdir")
def readdir(caller: Caller, path: str, recursive: bool) -> Steps[list[tuple[str, str, int]]]:
    """Each entry's folder below `path`, name and mode."""
    found: list[tuple[str, str, int]] = []
    pending = deque([("", (yield from _scandir(caller, path)))])
    while pending:
        folder, entries = pending.pop() if caller.form is Form.PROMISE else pending.popleft()
        for name, mode in entries:
            found.append((folder, name, mode))
            if recursive and S_ISDIR(mode):
                inner = posixpath.join(folder, name)
                pending.append((inner, (yield from _scandir(caller, posixpath.join(path, inner)))))
    return found


@pooled("fs.rm")
def remove(caller: Caller, path: str, recursive: bool, force: bool) -> Steps[None]:
    try:
        if S_ISDIR((yield from lstat(caller, path)).mode) and not recursive:
            raise Failure(code="ERR_FS_EISDIR", path=path)
    except Failure as failure:
        if not force or failure.fields["code"] != "ENOENT":
            raise
    pending = [(path, False)]
    while pending:
        try:
            pending += yield from _remove_one(caller, *pending.pop())
        except Failure as failure:
            if failure.fields["code"] != "ENOENT":
                raise


def _remove_one(caller: Caller, path: str, emptied: bool) -> Steps[list[tuple[str, bool]]]:
    """The result is what is left to do, last first, if this is a folder with something in it."""
    if not emptied and not S_ISDIR((yield from lstat(caller, path)).mode):
        yield from unlink(caller, path)
        return []
    try:
        yield from rmdir(caller, path)
    except Failure as failure:
        if emptied or failure.fields["code"] != "ENOTEMPTY":
            raise
        entries = yield from _scandir(caller, path)
        return [(path, True), *((f"{path}/{name}", False) for name, _ in reversed(entries))]
    return []
