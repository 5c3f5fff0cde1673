"""An exercise in a student's folder. A record beside its files says where it came from, and holds no token."""

import hashlib
import json
import secrets
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path

from config.client import credentials
from config.client.errors import ClientError
from config.client.writing import write_whole

RECORD = ".looplab.json"


@dataclass(frozen=True)
class PartFiles:
    """Where one part's answer is. The names are inside `folder`."""

    id: str
    folder: str
    text: str = ""
    blanks: str = ""
    editable: list[str] = field(default_factory=list)


@dataclass
class Record:
    address: str  # of the exercise's page
    variant: int
    title: str
    parts: list[PartFiles]
    #: The digest of each file as it was handed out, which tells whether the student has changed it.
    handed: dict[str, str] = field(default_factory=dict)
    #: The digest of the last answer that was sent, and its idempotency key.
    sent: str = ""
    key: str = ""


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root

    @classmethod
    def around(cls, path: Path) -> "Folder":
        """The exercise's folder that is `path` or holds it."""
        if not path.is_dir():
            raise ClientError(f"{path} is not a folder. Name the exercise's folder, or run this inside it.")
        whole = path.resolve()
        if not (root := next((each for each in (whole, *whole.parents) if cls(each).has_exercise), None)):
            raise ClientError(f"{whole} holds no exercise. Get one with: looplab fetch ADDRESS")
        return cls(root)

    @property
    def has_exercise(self) -> bool:
        return (self.root / RECORD).is_file()

    def record(self) -> Record:
        try:
            data = json.loads((self.root / RECORD).read_bytes())
            return Record(**data | {"parts": [PartFiles(**part) for part in data["parts"]]})
        except (ValueError, TypeError, KeyError, RecursionError):
            raise ClientError(f"{self.root / RECORD} is damaged. Delete it, and fetch the exercise again.") from None

    def save(self, record: Record) -> None:
        write_whole(self.root / RECORD, json.dumps(asdict(record), indent=1))

    def path(self, name: str) -> Path:
        """Raises `ClientError` for a name that leads out of the folder, even by a link, or to a hidden file."""
        is_plain = name.isprintable() and "\\" not in name and all(step[:1] not in "." for step in name.split("/"))
        if not (is_plain and (self.root / name).resolve().is_relative_to(self.root.resolve())):
            raise ClientError(f"{name[:100]!r} is not a file name inside the exercise's folder.")
        return self.root / name

    def fill(self, record: Record, files: Mapping[str, str]) -> list[str]:
        """Never overwrites the student's work. Returns the names of the files that were kept for that reason."""
        if credentials.folder().resolve().is_relative_to(self.root.resolve()):
            raise ClientError(f"Your tokens are kept inside {self.root}. Choose a folder of the exercise's own.")
        before = self.record().handed if self.has_exercise else {}
        paths = {name: self.path(name) for name in {**before, **files}}  # all are checked before any is written
        record.handed, kept = {name: _digest(text.encode()) for name, text in files.items()}, []
        for name, path in paths.items():
            if path.exists() and _digest(path.read_bytes()) not in (before.get(name), record.handed.get(name)):
                kept.append(name)
            elif name in files:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, files[name])
            else:
                path.unlink(missing_ok=True)
        self.save(record)
        return kept

    def key_for(self, record: Record, answer: object) -> str:
        """The same until the answer changes, and saved before it is sent, so running again never submits twice."""
        digest = _digest(json.dumps([record.variant, answer], sort_keys=True).encode())
        if digest != record.sent:
            record.sent, record.key = digest, secrets.token_hex(16)
            self.save(record)
        return record.key


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
