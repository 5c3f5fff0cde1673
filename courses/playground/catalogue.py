"""The built-in examples: the playground's own, and those of the lessons.

Each is a folder of files, with an `example.yaml` that gives its settings. An example with two setups is a comparison.
Files in its `second` folder replace those of the first setup.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from courses.folders import BUILT_IN_FOLDER, unnumbered
from courses.playground.experiment import ENTRY, Experiment, File, Setup

_OWN_FOLDER = Path(__file__).parent
_MANIFESTS = "examples/*/example.yaml"
_SIDES = "AB"


@dataclass(frozen=True)
class Listing:
    name: str
    text: str
    note: str  # which side of a comparison has it, if only one does


@dataclass(frozen=True)
class Example:
    slug: str
    title: str
    question: str
    experiment: Experiment
    folder: Path

    @property
    def listings(self) -> list[Listing]:
        setups = self.experiment.setups
        return [
            Listing(file.name, file.text, "" if is_common else f"Program {side}")
            for side, setup in zip(_SIDES, setups, strict=False)
            for file in setup.files
            if not (is_common := all(file in other.files for other in setups)) or side == _SIDES[0]
        ]

    @property
    def settings(self) -> list[str]:
        """In words, for each side. Nothing, if they are the usual ones."""
        said = [setup.describe() for setup in self.experiment.setups]
        if len(set(said)) == 1:
            return [f"Run with {each}." for each in said[:1] if each]
        return [f"{side}: run with {each or 'the usual settings'}." for side, each in zip(_SIDES, said, strict=True)]


@cache
def examples() -> dict[str, Example]:
    """By slug, in the order of their folders."""
    paths = [*sorted(_OWN_FOLDER.glob(_MANIFESTS)), *sorted(BUILT_IN_FOLDER.glob(f"*/{_MANIFESTS}"))]
    return {example.slug: example for example in (_read(path.parent) for path in paths)}


def own_examples() -> list[Example]:
    return [example for example in examples().values() if example.folder.is_relative_to(_OWN_FOLDER)]


def _read(folder: Path) -> Example:
    manifest = yaml.safe_load((folder / "example.yaml").read_text(encoding="utf-8"))
    texts: dict[str, str] = {ENTRY: ""}
    setups = []
    for settings, source in zip(manifest.get("setups", [{}]), (folder, folder / "second"), strict=False):
        texts |= {path.name: path.read_text(encoding="utf-8") for path in sorted(source.glob("*.js"))}
        setups.append(Setup(files=[File(name=name, text=text) for name, text in texts.items()], **settings))
    return Example(unnumbered(folder.name), manifest["title"], manifest["question"], Experiment(setups=setups), folder)
