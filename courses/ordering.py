"""The order of a course's exercises. Those of one unit always stand together."""

from collections.abc import Iterable

from courses.models import Course, Exercise


def arrange(course: Course, order: Iterable[Exercise] = ()) -> None:
    """Save the units of the exercises in `order`, and put them in that order in the places that they take up."""
    given = {exercise.pk: exercise for exercise in order}
    following = iter(given.values())
    _number(next(following) if exercise.pk in given else exercise for exercise in course.exercises.all())


def append(course: Course, slug: str, unit: str, *, own: bool) -> Exercise:
    """A new exercise, at the end of the course. `own` is true of an instructor's, and false of the library's."""
    last = course.exercises.last()
    position = last.position + 1 if last else 1
    return course.exercises.create(slug=slug, unit=unit, position=position, edited=own, moved=own)


def move(exercise: Exercise, unit: str, place: int) -> None:
    """To a place in a unit, counted from 1. A new unit comes last."""
    exercises = list(exercise.course.exercises.all())
    units: dict[str, list[Exercise]] = {each.unit: [] for each in exercises}
    for each in exercises:
        units[each.unit] += [each] if each != exercise else []
    exercise.unit, exercise.moved = unit, True
    exercise.save(update_fields=["moved"])
    units.setdefault(unit, []).insert(place - 1, exercise)
    _number(each for members in units.values() for each in members)


def _number(exercises: Iterable[Exercise]) -> None:
    units: dict[str, list[Exercise]] = {}
    for exercise in exercises:
        units.setdefault(exercise.unit, []).append(exercise)
    ordered = [exercise for members in units.values() for exercise in members]
    for position, exercise in enumerate(ordered, 1):
        exercise.position = position
    Exercise.objects.bulk_update(ordered, ["unit", "position"])
