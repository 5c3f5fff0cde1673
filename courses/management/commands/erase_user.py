from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from courses.management.named_user import named_user
from courses.roster import personal_data
from courses.roster.entries import RosterError


class Command(BaseCommand):
    help = "Delete an account and all its work, in every course."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--yes", action="store_true", help="Confirm it.")

    def handle(self, *args: Any, name: str, yes: bool, **options: Any) -> None:
        user = named_user(name)
        if not yes:
            raise CommandError(f"This erases {user.username} and all their work for good. Add --yes to go ahead.")
        try:
            personal_data.erase_account(user)
        except RosterError as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"Erased {user.username}.")
