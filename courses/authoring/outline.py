"""course.yaml: all of a course that is not in its exercises' folders. It holds nothing about any student."""

from collections.abc import Collection
from typing import Any

from django.core.exceptions import ValidationError

from courses import assigning
from courses.authoring import records
from courses.models import AssignedExercise, Assignment, Course, Exercise
from grader.document import Document, FieldPath, Fields
from grader.fields import Title

OUTLINE = "course.yaml"

_ASSIGNMENT = records.settings_of(Assignment)
_ASSIGNED = records.settings_of(AssignedExercise, but=["position"])


class Outline(Fields):
    title: Title | None = None
    time_zone: str = "UTC"
    retired: tuple[str, ...] = ()
    assignments: tuple[dict[str, Any], ...] = ()


def outline_of(course: Course, retired: list[str]) -> dict[str, Any]:
    assignments = list(map(_dump, course.assignments.prefetch_related("assigned__exercise")))
    fields = {"title": course.title, "time_zone": course.time_zone, "retired": retired, "assignments": assignments}
    return {name: value for name, value in fields.items() if value}


def _dump(assignment: Assignment) -> dict[str, Any]:
    rows = [{"exercise": row.exercise.slug} | records.dump(row, _ASSIGNED) for row in assignment.assigned.all()]
    return records.dump(assignment, _ASSIGNMENT) | {"exercises": rows}


class AssignmentLoader:
    """Adds assignments to a course, or changes those of the same slug. If it finds `problems`, roll back."""

    def __init__(self, course: Course, document: Document, unread: Collection[str]) -> None:
        """`unread` names the exercises whose own problems are reported already."""
        self._course, self._document, self._unread = course, document, unread
        self._exercises = {exercise.slug: exercise for exercise in course.exercises.all()}
        self._slugs: set[str] = set()
        self.problems: list[str] = []
        self.changes: list[str] = []

    def load(self, data: dict[str, Any], at: FieldPath) -> None:
        known = self._course.assignments.filter(slug=str(data.get("slug"))).first()
        before, assignment = _dump(known) if known else {}, known or Assignment(course=self._course)
        count = len(self.problems)
        self._fill(assignment, _ASSIGNMENT, data, "exercises", at)
        if assignment.slug and assignment.slug in self._slugs:
            self._report((*at, "slug"), "Another assignment has this slug.")
        self._slugs.add(assignment.slug)
        rows = self._rows(assignment, data.get("exercises", []), (*at, "exercises"))
        if len(self.problems) > count:
            return
        try:
            self._save(assignment, rows)
        except ValidationError as error:
            self._report(at, error.messages[0])
            return
        after = _dump(assignment)
        if not known:
            self.changes.append(f"Add the assignment {assignment.slug}.")
        elif changed := [name for name in before | after if before.get(name) != after.get(name)]:
            self.changes.append(f"Change the assignment {assignment.slug}: {', '.join(changed)}.")

    def _rows(self, assignment: Assignment, listed: object, at: FieldPath) -> list[AssignedExercise]:
        if not (isinstance(listed, list) and all(isinstance(each, dict) for each in listed)):
            self._report(at, "Expected a list of items such as `- exercise: SLUG`.")
            return []
        known = {row.exercise_id: row for row in assignment.assigned.all()} if assignment.pk else {}
        rows: dict[Exercise, AssignedExercise] = {}
        for index, data in enumerate(listed):
            if not (exercise := self._exercises.get(str(data.get("exercise")))):
                self._report((*at, index, "exercise"), "The course has no such exercise.")
            elif exercise in rows:
                self._report((*at, index, "exercise"), "This exercise is listed twice.")
            elif exercise.pk in known or exercise.slug not in self._unread:
                rows[exercise] = known.get(exercise.pk) or AssignedExercise(assignment=assignment, exercise=exercise)
                rows[exercise].position = index + 1
                self._fill(rows[exercise], _ASSIGNED, data, "exercise", (*at, index))
        return list(rows.values())

    def _save(self, assignment: Assignment, rows: list[AssignedExercise]) -> None:
        """Raises `ValidationError`."""
        if not self._unread:  # or some of its exercises may be missing
            assigning.check_draw(assignment, [row.weight for row in rows])
        if assignment.pk:
            assigning.make_room(assignment, [row for row in assignment.assigned.all() if row not in rows])
        assignment.save()
        for row in rows:
            row.save()

    def _fill(
        self, row: Assignment | AssignedExercise, fields: list[Any], data: dict[str, Any], link: str, at: FieldPath
    ) -> None:
        settings = {name: value for name, value in data.items() if name != link}
        for name, message in records.load(row, fields, settings).items():
            self._report((*at, name) if name else at, message)

    def _report(self, path: FieldPath, message: str) -> None:
        self.problems.append(str(self._document.problem(path, message)))
