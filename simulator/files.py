"""The virtual file system: the program's own files under /app, an empty /tmp, a few devices, and nothing else.

Each method is one system call of Linux, made by an ordinary user who owns /app and /tmp. Every directory
entry and every file's contents log the order of their accesses, so that a search finds the races on them.
"""

import os
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from itertools import count
from stat import S_IFCHR, S_IFDIR, S_IFMT, S_IFREG
from typing import TYPE_CHECKING, NamedTuple

from simulator.kernel.clock import Moment
from simulator.kernel.conflicts import Conflicts
from simulator.program import ROOT, SCRIPT_SUFFIXES

if TYPE_CHECKING:
    from simulator.process import Process

# Linux's values, whatever system we run on.
O_RDONLY, O_WRONLY, O_RDWR, O_CREAT, O_EXCL, O_TRUNC, O_APPEND = 0, 1, 2, 0o100, 0o200, 0o1000, 0o2000
_UMASK = 0o022
_NAME_MAX, PATH_MAX = 255, 4096
#: Node holds the descriptors below this one by the time that a script starts.
_FIRST_DESCRIPTOR = 17
_STREAMS = ("stdin", "stdout", "stderr")
_FUEL_PER_ENTRY = 15_000


class FileError(Exception):
    def __init__(self, code: str) -> None:
        self.code = code


class Access(NamedTuple):
    at: Moment
    what: object
    #: Equal for accesses that cannot overtake each other.
    by: object


class Inode:
    def __init__(self, number: int, mode: int, now: int) -> None:
        self.number, self.mode = number, mode
        self.born = self.modified = now
        self.data = bytearray()
        #: Its name and its open descriptors. The contents last until all are gone.
        self.users = 1
        self.conflicts: Conflicts | None = None
        #: For a device, its name.
        self.device = ""
        #: It is a protected file, or a folder on the way to one: no call can move it or change its mode.
        self.locked = False

    def require(self, permissions: int) -> None:
        if permissions & ~(self.mode >> 6):
            raise FileError("EACCES")

    def require_unlocked(self) -> None:
        if self.locked:
            raise FileError("EACCES")


class Directory(Inode):
    def __init__(self, number: int, mode: int, now: int) -> None:
        super().__init__(number, S_IFDIR | mode, now)
        self.entries: dict[str, Inode] = {}
        #: By name, whether or not that entry exists.
        self.entry_conflicts: dict[str, Conflicts] = {}
        #: A listing also reads the entries that nothing has named yet.
        self.listings: dict[object, Access] = {}


@dataclass(slots=True)
class OpenFile:
    inode: Inode
    path: str
    flags: int
    position: int = 0


class Status(NamedTuple):
    mode: int
    number: int
    size: int
    born: int  # nanoseconds since the script began
    modified: int


class Entry(NamedTuple):
    """Where a path leads. `name` is empty if it ends in no entry of its own, as "/" and "a/.." do."""

    parent: Directory
    name: str
    inode: Inode | None

    @property
    def existing(self) -> Inode:
        if self.inode is None:
            raise FileError("ENOENT")
        return self.inode


def absolute(path: str) -> str:
    return posixpath.normpath(posixpath.join(ROOT, path))


class FileSystem:
    def __init__(self, process: "Process") -> None:
        self._process, self._clock = process, process.clock
        self.meter = process.meter
        self._texts: Mapping[str, str] = process.program.files
        self._hidden = {f"{ROOT}/{name}" for name in process.program.hidden}
        self._protected = {f"{ROOT}/{name}" for name in process.program.protected}
        self._numbers = count(2)
        self._closed: list[int] = []
        self._descriptor_numbers = count(_FIRST_DESCRIPTOR)

    def text(self, path: str) -> str | None:
        """A regular file's contents as the module loader reads them, or None if there is no such file."""
        if path in self._hidden and not path.endswith(SCRIPT_SUFFIXES):
            return None
        if "_root" not in vars(self) or path in self._protected:  # most programs never need the tree
            return self._texts.get(path[len(ROOT) + 1 :]) if path.startswith(f"{ROOT}/") else None
        inode = self._peek(path)
        if inode is None or S_IFMT(inode.mode) != S_IFREG:
            return None
        self.meter.charge_copy(len(inode.data))
        return inode.data.decode(errors="replace")

    def is_protected(self, path: str) -> bool:
        return path in self._protected

    def is_hidden(self, path: str) -> bool:
        return path in self._hidden

    def size(self, path: str) -> int:
        """For working out a cost. Like `text`, this is not a logged access."""
        inode = self._peek(path)
        return len(inode.data) if inode else 0

    # By path

    def open(self, access: Access, path: str, flags: int, mode: int = 0o666) -> OpenFile:
        entry = self._find(access, path)
        if entry.inode is None and flags & O_CREAT:
            if path.endswith("/"):
                raise FileError("EISDIR")
            inode = Inode(next(self._numbers), S_IFREG | mode & 0o7777 & ~_UMASK, self._time(access))
            self._set_entry(access, entry, inode)
        else:
            inode = entry.existing
            if flags & O_CREAT and flags & O_EXCL:
                raise FileError("EEXIST")
            if isinstance(inode, Directory) and flags & (O_WRONLY | O_RDWR | O_CREAT):
                raise FileError("EISDIR")
            inode.require(os.R_OK | os.W_OK if flags & O_RDWR else os.W_OK if flags & O_WRONLY else os.R_OK)
        if flags & O_TRUNC and not inode.device:
            self._resize(access, inode, 0)
        inode.users += 1
        return OpenFile(inode, absolute(path), flags)

    def stat(self, access: Access, path: str) -> Status:
        return self._status(access, self._find(access, path).existing)

    def access(self, access: Access, path: str, permissions: int) -> None:
        self._find(access, path).existing.require(permissions)

    def chmod(self, access: Access, path: str, mode: int) -> None:
        entry = self._find(access, path)
        inode = entry.existing
        inode.require_unlocked()
        self._entry_conflicts(entry.parent, entry.name).write(access.at, access.what)
        inode.mode = S_IFMT(inode.mode) | mode & 0o7777

    def mkdir(self, access: Access, path: str, mode: int) -> None:
        entry = self._find(access, path)
        if entry.inode:
            raise FileError("EEXIST")
        self._set_entry(access, entry, Directory(next(self._numbers), mode & 0o7777 & ~_UMASK, self._time(access)))

    def scandir(self, access: Access, path: str) -> list[tuple[str, int]]:
        """Each entry's name and mode, sorted as libuv sorts them."""
        directory = self._directory(self._find(access, path).existing)
        directory.require(os.R_OK)
        self._read_entries(access, directory)
        return sorted((name, inode.mode) for name, inode in directory.entries.items())

    def unlink(self, access: Access, path: str) -> None:
        entry = self._find(access, path)
        if isinstance(entry.existing, Directory):
            raise FileError("EISDIR")
        self._set_entry(access, entry, None)

    def rmdir(self, access: Access, path: str) -> None:
        entry = self._find(access, path)
        directory = self._directory(entry.existing)
        if not entry.name:
            raise FileError("EINVAL")
        self._require_empty(access, directory)
        self._set_entry(access, entry, None)

    def rename(self, access: Access, path: str, dest: str) -> None:
        source, target = self._find(access, path), self._find(access, dest)
        inode = source.existing
        if not (source.name and target.name):
            raise FileError("EBUSY")
        if inode is target.inode:
            return
        if isinstance(inode, Directory):
            if absolute(dest).startswith(f"{absolute(path)}/"):
                raise FileError("EINVAL")
            if target.inode:
                self._require_empty(access, self._directory(target.inode))
        elif isinstance(target.inode, Directory):
            raise FileError("EISDIR")
        source.parent.require(os.W_OK)
        inode.require_unlocked()
        self._set_entry(access, target, inode)
        inode.users += 1
        self._set_entry(access, source, None)

    # On an open file

    def read(self, access: Access, file: OpenFile, size: int, position: int | None = None) -> bytes:
        if file.flags & O_WRONLY:
            raise FileError("EBADF")
        if isinstance(file.inode, Directory):
            raise FileError("EISDIR")
        self._conflicts(file.inode).read(*access)
        start = file.position if position is None else position
        with memoryview(file.inode.data)[start : start + size] as view:
            self.meter.charge_copy(len(view))
            data = bytes(view)
        if position is None:
            file.position += len(data)
        return data

    def write(self, access: Access, file: OpenFile, data: bytes, position: int | None = None) -> int:
        """What is written to a device is dropped here; printing it is up to the caller."""
        inode = file.inode
        if not file.flags & (O_WRONLY | O_RDWR):
            raise FileError("EBADF")
        if data and not inode.device:
            start = len(inode.data) if file.flags & O_APPEND else file.position if position is None else position
            self._resize(access, inode, max(len(inode.data), start + len(data)))
            inode.data[start : start + len(data)] = data
            if position is None:
                file.position = start + len(data)
        return len(data)

    def seek_in_turn(self, access: Access, file: OpenFile) -> None:
        """Reads that share a descriptor's position do not commute."""
        self._conflicts(file.inode).write(access.at, access.what)

    def fstat(self, access: Access, file: OpenFile) -> Status:
        return self._status(access, file.inode)

    def ftruncate(self, access: Access, file: OpenFile, size: int) -> None:
        if file.inode.device or not file.flags & (O_WRONLY | O_RDWR):
            raise FileError("EINVAL")
        self._resize(access, file.inode, size)

    def release(self, inode: Inode) -> None:
        inode.users -= 1
        if not inode.users:
            self._process.hold(-len(inode.data))
            inode.data = bytearray()

    # Descriptors. A file that a program never sees open, as in readFile, gets none.

    def add_descriptor(self, file: OpenFile) -> int:
        number = heappop(self._closed) if self._closed else next(self._descriptor_numbers)
        self._descriptors[number] = file
        return number

    def described(self, descriptor: int) -> OpenFile | None:
        return self._descriptors.get(descriptor)

    def use(self, access: Access, descriptor: int) -> OpenFile:
        self._entry_conflicts(self._descriptor_names, str(descriptor)).read(*access)
        if (file := self.described(descriptor)) is None:
            raise FileError("EBADF")
        return file

    def close(self, access: Access, descriptor: int) -> None:
        self.release(self.use(access, descriptor).inode)
        self._entry_conflicts(self._descriptor_names, str(descriptor)).write(access.at, access.what)
        del self._descriptors[descriptor]
        heappush(self._closed, descriptor)

    @cached_property
    def _descriptors(self) -> dict[int, OpenFile]:
        devices = self._directory(self._root.entries["dev"]).entries
        return {number: OpenFile(devices[name], f"/dev/{name}", O_RDWR) for number, name in enumerate(_STREAMS)}

    @cached_property
    def _descriptor_names(self) -> Directory:
        """Descriptors race as the entries of a directory do."""
        return Directory(0, 0, 0)

    # The tree

    @cached_property
    def _root(self) -> Directory:
        root = Directory(next(self._numbers), 0o555, 0)

        def folder(names: list[str], mode: int = 0o755) -> Directory:
            directory = root
            for name in names:
                if name not in directory.entries:
                    directory.entries[name] = Directory(next(self._numbers), mode, 0)
                directory = self._directory(directory.entries[name])
            return directory

        folder(["tmp"], 0o1777)
        for name in ("null", *_STREAMS):
            device = folder(["dev"], 0o555).entries[name] = Inode(next(self._numbers), S_IFCHR | 0o666, 0)
            device.device = name
        for path, text in self._texts.items():
            *names, name = f"{ROOT}/{path}".split("/")[1:]
            file = folder(names).entries[name] = Inode(next(self._numbers), S_IFREG | 0o644, 0)
            if self.is_hidden(f"{ROOT}/{path}"):
                file.mode = S_IFREG
            else:
                file.data += text.encode(errors="replace")
            if self.is_protected(f"{ROOT}/{path}"):
                file.mode &= ~0o222
                for inode in (file, *(folder(names[:depth]) for depth in range(len(names) + 1))):
                    inode.locked = True
        return root

    def _peek(self, path: str) -> Inode | None:
        inode: Inode | None = self._root
        for name in path.split("/")[1:]:
            inode = inode.entries.get(name) if isinstance(inode, Directory) else None
        return inode

    def _find(self, access: Access, path: str) -> Entry:
        names = [name for name in posixpath.join(ROOT, path).split("/") if name]
        if len(path) >= PATH_MAX or any(len(name) > _NAME_MAX for name in names):
            raise FileError("ENAMETOOLONG")
        if not path:
            raise FileError("ENOENT")
        self.meter.charge(len(names) * _FUEL_PER_ENTRY)
        above: list[Directory] = []
        entry = Entry(self._root, "", self._root)
        for name in names:
            directory = self._directory(entry.existing)
            directory.require(os.X_OK)
            if name in (".", ".."):
                entry = Entry(directory, "", above.pop() if name == ".." and above else directory)
            else:
                above.append(directory)
                self._entry_conflicts(directory, name).read(*access)
                entry = Entry(directory, name, directory.entries.get(name))
        if path.endswith("/") and entry.inode:
            self._directory(entry.inode)
        return entry

    @staticmethod
    def _directory(inode: Inode) -> Directory:
        if not isinstance(inode, Directory):
            raise FileError("ENOTDIR")
        return inode

    def _set_entry(self, access: Access, entry: Entry, inode: Inode | None) -> None:
        parent = entry.parent
        parent.require(os.W_OK)
        if entry.inode:
            entry.inode.require_unlocked()
        self._entry_conflicts(parent, entry.name).write(access.at, access.what)
        parent.modified = self._time(access)
        if entry.inode:
            self.release(parent.entries.pop(entry.name))
        if inode:
            parent.entries[entry.name] = inode

    def _read_entries(self, access: Access, directory: Directory) -> None:
        self.meter.charge((len(directory.entries) + len(directory.entry_conflicts)) * _FUEL_PER_ENTRY)
        directory.listings[access.by] = access
        for conflicts in directory.entry_conflicts.values():
            conflicts.read(*access)

    def _require_empty(self, access: Access, directory: Directory) -> None:
        self._read_entries(access, directory)
        if directory.entries:
            raise FileError("ENOTEMPTY")

    def _resize(self, access: Access, inode: Inode, size: int) -> None:
        self._conflicts(inode).write(access.at, access.what)
        growth = size - len(inode.data)
        self._process.hold(growth)
        self.meter.charge_copy(max(0, growth))
        inode.data[size:] = bytes(max(0, growth))
        inode.modified = self._time(access)

    def _status(self, access: Access, inode: Inode) -> Status:
        self._conflicts(inode).read(*access)
        size = 4096 if isinstance(inode, Directory) else len(inode.data)
        return Status(inode.mode, inode.number, size, inode.born, inode.modified)

    def _time(self, access: Access) -> int:
        return access.at.value - self._clock.start.value

    def _conflicts(self, inode: Inode) -> Conflicts:
        if inode.conflicts is None:
            inode.conflicts = Conflicts(self._clock)
        return inode.conflicts

    def _entry_conflicts(self, directory: Directory, name: str) -> Conflicts:
        if (conflicts := directory.entry_conflicts.get(name)) is None:
            conflicts = directory.entry_conflicts[name] = Conflicts(self._clock)
            self.meter.charge(len(directory.listings) * _FUEL_PER_ENTRY)
            for listing in directory.listings.values():
                conflicts.read(*listing)
        return conflicts
