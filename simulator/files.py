"""The virtual file system: the program's own files under /app, an empty /tmp, and nothing else."""

from typing import TYPE_CHECKING

from simulator.program import ROOT

if TYPE_CHECKING:
    from simulator.process import Process


class FileSystem:
    def __init__(self, process: "Process") -> None:
        self._texts = {f"{ROOT}/{name}": text for name, text in process.program.files.items()}

    def text(self, path: str) -> str | None:
        """A regular file's contents as the module loader reads them, or None if there is no such file."""
        return self._texts.get(path)
