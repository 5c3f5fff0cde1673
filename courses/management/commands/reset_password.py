from typing import Any

from django.core.management import BaseCommand, CommandParser

from courses import accounts
from courses.management.named_user import named_user


class Command(BaseCommand):
    help = "Give an account a new password, print it, and sign the account out everywhere."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = named_user(name)
        self.stdout.write(f"Password for {user.username}: {accounts.reset_password(user)}")
