from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from config import backups


class Command(BaseCommand):
    help = "Fill an empty database from a backup."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        backups.restore(file)
        self.stdout.write(f"Restored {file}.")
