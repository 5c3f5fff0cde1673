from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from courses import accounts, publishing
from courses.models import Role


class Command(BaseCommand):
    help = "Make an account in the built-in course, and print its password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--role", choices=Role.values, default=Role.STUDENT)

    def handle(self, *args: Any, name: str, role: str, **options: Any) -> None:
        try:
            password = accounts.add_user(name, publishing.built_in_course(), Role(role))
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        self.stdout.write(f"Password for {name}: {password}")
