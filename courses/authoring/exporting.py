"""A course in its folder form."""

import json
from itertools import groupby

from courses.authoring import catalogue, manifest
from courses.authoring.outline import OUTLINE, outline_of
from courses.course_folder import DRAFT
from courses.models import Course


def course_files(course: Course) -> dict[str, str]:
    """The text of each file, by its path. Folders are numbered to keep their order."""
    exercises, (drafts, versions) = list(course.exercises.all()), catalogue.newest(course)
    retired = [exercise.slug for exercise in exercises if exercise.pk in versions and not exercise.current_id]
    files = {OUTLINE: manifest.dump(outline_of(course, retired))}
    for unit_number, (unit, members) in enumerate(groupby(exercises, lambda exercise: exercise.unit), 1):
        for number, exercise in enumerate(members, 1):
            own = dict(versions[exercise.pk].files) if exercise.pk in versions else {}
            if draft := drafts.get(exercise.pk):
                own[DRAFT] = json.dumps(draft.files, indent=2, ensure_ascii=False, sort_keys=True) + "\n"
            folder = f"{unit_number:02}-{unit}/{number:02}-{exercise.slug}"
            files |= {f"{folder}/{name}": text for name, text in sorted(own.items())}
    return files
