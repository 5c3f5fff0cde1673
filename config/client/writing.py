import os
from pathlib import Path
from tempfile import mkstemp


def write_whole(path: Path, text: str) -> None:
    """For its owner alone. An interrupted write leaves the old file, and a link is replaced rather than followed."""
    handle, name = mkstemp(dir=path.parent, prefix=".")
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(text.encode())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
