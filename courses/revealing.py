"""When the worked explanation, and the run past the first wrong step, may be sent to a browser."""

from courses import progress
from courses.models import User, Variant


def is_revealed(variant: Variant, reader: User) -> bool:
    """`reader` is the student, or else one of the course's staff."""
    if reader.pk != variant.student_id:
        return True
    exercise = variant.version.exercise
    if progress.at_stake(reader, exercise):  # any variant of it would give it away
        return False
    if variant.assigned_id:
        return exercise.current_id is not None  # a withdrawn exercise may come back, with its attempts
    return variant.given_up or variant.submissions.filter(verdict__passed=True).exists()


def give_up(variant: Variant) -> None:
    variant.given_up = True
    variant.save(update_fields=["given_up"])
