"""Zips, as people make them and within limits."""

import io
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from courses.course_folder import CourseFolderError

MAX_MEGABYTES = 10
MAX_UNPACKED_MEGABYTES = 40
MAX_FILES = 5000
MAX_DEPTH = 12

#: What systems and tools leave in a folder.
_LITTER = {"__macosx", ".ds_store", "thumbs.db", "desktop.ini", ".git", "node_modules"}
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def pack(files: Mapping[str, str]) -> bytes:
    """The same files give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, text in files.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, text, ZIP_DEFLATED)
    return buffer.getvalue()


def check_size(size: int) -> None:
    """Raises `CourseFolderError`."""
    if size > MAX_MEGABYTES << 20:
        raise CourseFolderError(f"A zip can be at most {MAX_MEGABYTES} MB.")


@contextmanager
def unpacked(data: bytes) -> Iterator[Path]:
    """A temporary folder of plain files. Raises `CourseFolderError`."""
    check_size(len(data))
    with TemporaryDirectory(prefix="looplab-") as folder:
        try:
            with ZipFile(io.BytesIO(data)) as archive:
                _extract(archive, Path(folder))
        except CourseFolderError:
            raise
        except (BadZipFile, EOFError, NotImplementedError, ValueError, zlib.error):
            raise CourseFolderError("This is not a zip file, or it is damaged.") from None
        yield Path(folder)


def _extract(archive: ZipFile, root: Path) -> None:
    named = ((_name(entry), entry) for entry in archive.infolist())
    entries = [(name, entry) for name, entry in named if not name.endswith("/") and not _is_litter(name)]
    if len(entries) > MAX_FILES:
        raise CourseFolderError(f"A zip can hold at most {MAX_FILES:,} files.")
    if sum(entry.file_size for _, entry in entries) > MAX_UNPACKED_MEGABYTES << 20:
        raise CourseFolderError(f"A zip can unpack to at most {MAX_UNPACKED_MEGABYTES} MB.")
    problems = []
    for name, entry in entries:
        if problem := _unfit(name, entry) or _write(archive, entry, root / name):
            problems.append(f"{name[:200]!r}: {problem}")
    if problems:
        raise CourseFolderError(*problems)


def _name(entry: ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so, and Windows PowerShell writes backslashes."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")


def _is_litter(name: str) -> bool:
    return any(step in _LITTER or step.startswith("._") for step in name.lower().split("/"))


def _unfit(name: str, entry: ZipInfo) -> str | None:
    steps = name.split("/")
    if {"", ".."} & set(steps) or not name.isprintable():
        return "This is not a file name inside the zip."
    if len(steps) > MAX_DEPTH:
        return f"Folders can be nested at most {MAX_DEPTH} deep."
    if entry.flag_bits & _ENCRYPTED:
        return "Make the zip without a password."
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # Python unpacks the others with no bound
        return "Make the zip with ordinary compression (Deflate)."
    return None


def _write(archive: ZipFile, entry: ZipInfo, path: Path) -> str | None:
    """In pieces, and no further than the size that the zip declares."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(entry) as source, path.open("xb") as target:
            copyfileobj(source, target)
    except (FileExistsError, NotADirectoryError):
        return "Another file or folder in the zip has this name."
    except OSError as error:
        return f"It cannot be unpacked: {error.strerror}."
    return None
