"""The browser's scripts, styles and fonts, as static files."""

from pathlib import Path

from django.contrib.staticfiles.finders import BaseStorageFinder
from django.core.files.storage import FileSystemStorage

from simulator import assets


class BundleFinder(BaseStorageFinder):
    """In a checkout, builds the bundles first if their sources have changed."""

    def __init__(self) -> None:
        super().__init__(FileSystemStorage(assets.build(Path(__file__).parent / "browser")))
