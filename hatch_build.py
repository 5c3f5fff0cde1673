"""Hooks for building the wheel: its dependencies, its JavaScript bundles and their licences."""

import json
import runpy
from itertools import takewhile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

PROJECT = Path(__file__).parent
BUNDLE_SOURCES = ("simulator/guest", "courses/browser")


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        lines = (PROJECT / "requirements.txt").read_text().splitlines()
        runtime = takewhile(lambda line: line != "# tests", lines)
        metadata["dependencies"] = [line for line in runtime if line and not line.startswith("#")]


class Bundles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # a checkout builds on first use
            return
        # By path, because importing the package needs its dependencies.
        assets = runpy.run_path(str(PROJECT / "simulator/assets.py"))
        try:
            for sources in BUNDLE_SOURCES:
                assets["build"](PROJECT / sources)
        except assets["BuildError"] as error:
            raise SystemExit(str(error)) from None
        notices = PROJECT / "build/NPM-LICENSES.txt"
        notices.parent.mkdir(exist_ok=True)
        notices.write_text(npm_licences(), encoding="utf-8")
        build_data["extra_metadata"][str(notices)] = notices.name


def npm_licences() -> str:
    """The licence of every npm package that the bundles can draw on: all but the tools."""
    sections = []
    for path, package in json.loads((PROJECT / "package-lock.json").read_text())["packages"].items():
        if not path or package.get("dev") or package.get("optional") or "esbuild" in path:
            continue
        files = sorted(file for file in (PROJECT / path).iterdir() if file.name.lower().startswith(("licen", "notice")))
        heading = f"{path.rpartition('node_modules/')[2]} {package['version']} ({package.get('license', 'see below')})"
        sections.append("\n\n".join([heading, *(file.read_text(encoding="utf-8").strip() for file in files)]))
    return f"\n\n{'-' * 80}\n".join(sections) + "\n"
