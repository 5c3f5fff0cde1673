from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from courses.authoring import archives, exporting
from courses.models import Course


class Command(BaseCommand):
    help = "Write a course's exercises and assignments to a folder or a zip. It holds nothing about students."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="course", help="As in its address: /courses/COURSE/.")
        parser.add_argument("path", type=Path, help="A new or empty folder, or a new file whose name ends in .zip.")

    def handle(self, *args: Any, slug: str, path: Path, **options: Any) -> None:
        if not (course := Course.objects.filter(slug=slug).first()):
            raise CommandError(f"There is no course named {slug!r}.")
        files = exporting.course_files(course)
        try:
            # A checkout's own files, such as .git, may be there already.
            if path.exists() and (path.is_file() or any(path.glob("[!.]*"))):
                raise CommandError(f"{path} is in the way. Name a new zip, or a folder that is new or empty.")
            if path.suffix.lower() == ".zip":
                path.write_bytes(archives.pack(files))
            else:
                for name, text in files.items():
                    (path / name).parent.mkdir(parents=True, exist_ok=True)
                    (path / name).write_bytes(text.encode())
        except OSError as error:
            raise CommandError(f"Cannot write {error.filename}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {len(files)} files to {path}.")
