from typing import Any

from django.core.management import BaseCommand, CommandParser

from courses.management.named_user import named_user
from courses.roster import personal_data


class Command(BaseCommand):
    help = "Print everything that is stored about an account, in every course, as JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        self.stdout.write(personal_data.export(named_user(name)))
