from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from courses import accounts, publishing
from courses.course_folder import CourseFolderError
from courses.models import Role, User


class Command(BaseCommand):
    help = "Bring the database up to date, load the built-in course and, the first time, make two accounts."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        call_command("createcachetable", verbosity=0)
        course = publishing.built_in_course()
        try:
            publishing.load_library(course)
        except CourseFolderError as error:
            raise CommandError(str(error)) from None
        if User.objects.exists():
            self.stdout.write("Lost a password? `looplab manage reset_password NAME` makes a new one.")
            return
        self.stdout.write("First accounts. Their passwords are shown only this once:")
        for role in (Role.STUDENT, Role.INSTRUCTOR):
            self.stdout.write(f"  {role.value:<12}{accounts.add_user(role.value, course, role)}")
        User.objects.filter(username=Role.INSTRUCTOR).update(can_create_courses=True)
