from typing import Any

from django.core.management import BaseCommand, CommandParser

from courses.management.named_user import named_user


class Command(BaseCommand):
    help = "Let an account create courses."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--revoke", action="store_true", help="Take the right away. Their courses stay.")

    def handle(self, *args: Any, name: str, revoke: bool, **options: Any) -> None:
        user = named_user(name)
        user.can_create_courses = not revoke
        user.save(update_fields=["can_create_courses"])
        self.stdout.write(f"{user.username} {'may no longer' if revoke else 'may'} create courses.")
