from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from courses.authoring import archives, importing
from courses.course_folder import CourseFolderError
from courses.management.named_user import named_user
from courses.models import Course, Role


class Command(BaseCommand):
    help = "Add or update a course's exercises and assignments from a folder or a zip. On any problem, change nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", metavar="course", help="As in its address: /courses/COURSE/.")
        parser.add_argument("path", type=Path)
        parser.add_argument("--create", metavar="NAME", help="Make the course, with this account as its instructor.")
        parser.add_argument("--dry-run", action="store_true", help="Only say what would change.")

    def handle(self, *args: Any, slug: str, path: Path, create: str | None, dry_run: bool, **options: Any) -> None:
        founder = named_user(create) if create else None
        course = Course.objects.filter(slug=slug).first()
        if course and founder:
            raise CommandError(f"There is a course named {slug!r} already. Leave out --create to import into it.")
        if not (course or founder):
            raise CommandError(f"There is no course named {slug!r}. To make it, add --create with its instructor.")
        try:
            bundle = _read(path)
            course = course or Course(slug=slug, title=bundle.outline.title or slug, time_zone=bundle.outline.time_zone)
            verified = [problem for entry in bundle.entries for problem in importing.verify(course, bundle, entry)]
            with transaction.atomic():
                if founder:
                    course.full_clean()
                    course.save()
                    course.enrolments.create(user=founder, role=Role.INSTRUCTOR)
                changes = importing.apply(course, bundle, verified, founder, dry_run=dry_run)
                transaction.set_rollback(dry_run)
        except CourseFolderError as error:
            raise CommandError(f"Nothing was imported.\n{error}") from None
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        ending = "This was a dry run, so nothing has changed." if dry_run else "Imported."
        self.stdout.write("\n".join([*changes, ending]) if changes else "The course has all of this already.")


def _read(path: Path) -> importing.Bundle:
    try:
        if path.is_dir():
            return importing.read_bundle(path)
        archives.check_size(path.stat().st_size)
        with archives.unpacked(path.read_bytes()) as root:
            return importing.read_bundle(root)
    except OSError as error:
        raise CourseFolderError(f"Cannot read {error.filename}: {error.strerror}.") from None
