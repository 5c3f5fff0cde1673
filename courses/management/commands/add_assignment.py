from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser

from courses import assigning
from courses.assignments import clock
from courses.lessons.units import units
from courses.models import Course


class Command(BaseCommand):
    help = "Set an assignment."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("title")
        parser.add_argument("exercises", nargs="*", metavar="EXERCISE[:WEIGHT]", help="The last word of its address.")
        parser.add_argument("--unit", choices=list(units()), help="Start from this unit's ready-made exercises.")
        parser.add_argument("--course", default="node", help="Its name in addresses. By default, the built-in one.")
        parser.add_argument("--due", required=True, metavar="'YYYY-MM-DD HH:MM'", help="In the course's time zone.")
        parser.add_argument("--attempts", type=int, help="For each exercise. By default, no limit.")

    def handle(self, *args: Any, title: str, exercises: list[str], attempts: int | None, **options: Any) -> None:
        if not (course := Course.objects.filter(slug=options["course"]).first()):
            raise CommandError(f"There is no course named {options['course']!r}.")
        ready = units()[options["unit"]].assignment if options["unit"] else {}
        try:
            due_at = clock.read(options["due"], course.time_zone)
            assignment = assigning.assign(course, title, {**ready, **_weights(exercises)}, due_at, attempts)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        wall = clock.on_the_wall(due_at, course.time_zone)
        self.stdout.write(
            f"{title} is due on {wall:%Y-%m-%d at %H:%M}, {course.time_zone}: {assignment.get_absolute_url()}"
        )


def _weights(arguments: list[str]) -> dict[str, int]:
    weights: dict[str, int] = {}
    for argument in arguments:
        slug, colon, weight = argument.partition(":")
        if colon and not weight.isdecimal():
            raise CommandError(f"The weight in {argument!r} must be a whole number.")
        if slug in weights:
            raise CommandError(f"{slug} is listed twice.")
        weights[slug] = int(weight or 1)
    return weights
