from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connection
from rich.console import Console
from rich.progress import track

from courses.demo import term
from courses.management.named_user import named_user
from courses.models import Submission, User

MAX_STUDENTS = 2000


class Command(BaseCommand):
    help = "Add a demo course, whose sample students' answers are made up and then really graded."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--students", type=int, default=30, help="By default, 30.")
        parser.add_argument("--instructor", default="instructor", help="The account that will teach it.")

    def handle(self, *args: Any, students: int, instructor: str, **options: Any) -> None:
        if not 1 <= students <= MAX_STUDENTS:
            raise CommandError(f"Give --students a number from 1 to {MAX_STUDENTS}.")
        if _is_new_site():
            call_command("prepare", stdout=self.stdout)
        course = term.set_up(named_user(instructor))
        console = Console(stderr=True)
        for _ in track(term.study(course, students), "Grading", students, console=console, transient=True):
            pass
        term.age(course)
        count = Submission.objects.filter(version__exercise__course=course).count()
        self.stdout.write(f"{course} has {students} students and {count} submissions: {course.get_absolute_url()}")


def _is_new_site() -> bool:
    return User._meta.db_table not in connection.introspection.table_names() or not User.objects.exists()
