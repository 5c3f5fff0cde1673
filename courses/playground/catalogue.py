"""The built-in examples. Each is a folder of files, with an `example.yaml` that gives its settings.

An example with two setups is a comparison. Files in its `second` folder replace those of the first setup.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from courses.playground.experiment import ENTRY, Experiment, File, Setup


@dataclass(frozen=True)
class Example:
    slug: str
    title: str
    question: str
    experiment: Experiment


@cache
def examples() -> dict[str, Example]:
    """By slug, in the order of their folders."""
    found = (_read(path.parent) for path in sorted(Path(__file__).parent.glob("examples/*/example.yaml")))
    return {example.slug: example for example in found}


def _read(folder: Path) -> Example:
    manifest = yaml.safe_load((folder / "example.yaml").read_text(encoding="utf-8"))
    texts: dict[str, str] = {ENTRY: ""}
    setups = []
    for settings, source in zip(manifest.get("setups", [{}]), (folder, folder / "second"), strict=False):
        texts |= {path.name: path.read_text(encoding="utf-8") for path in sorted(source.glob("*.js"))}
        setups.append(Setup(files=[File(name=name, text=text) for name, text in texts.items()], **settings))
    return Example(folder.name.partition("-")[2], manifest["title"], manifest["question"], Experiment(setups=setups))
