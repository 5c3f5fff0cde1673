from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from courses import accounts
from courses.models import User


class Command(BaseCommand):
    help = "Give an account a new password, print it, and sign the account out everywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        if not (user := User.objects.filter(username__iexact=name).first()):
            raise CommandError(f"There is no account named {name!r}.")
        self.stdout.write(f"Password for {user.username}: {accounts.reset_password(user)}")
