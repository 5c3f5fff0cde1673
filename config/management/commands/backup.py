from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from config import backups


class Command(BaseCommand):
    help = "Copy the database to a new file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        backups.back_up(file)
        self.stdout.write(f"Backed up to {file}.")
