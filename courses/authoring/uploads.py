"""A zip that is imported in the browser. A task verifies one exercise, so the queue's other users get their turns."""

from functools import lru_cache

from courses import jobs
from courses.authoring import archives, importing
from courses.course_folder import CourseFolderError
from courses.models import Course, CourseImport, User


def start(course: Course, archive: bytes, author: User) -> CourseImport:
    """It replaces the author's earlier upload to the course."""
    course.imports.filter(author=author).delete()
    upload = course.imports.create(author=author, archive=archive)
    jobs.move(upload, jobs.State.QUEUED)
    return upload


def confirm(upload: CourseImport) -> None:
    if upload.state == jobs.State.DONE and upload.changes and not (upload.problems or upload.confirmed):
        jobs.move(upload, jobs.State.QUEUED, confirmed=True)


def advance(upload: CourseImport) -> None:
    """Runs in a worker."""
    try:
        bundle = _bundle(bytes(upload.archive))
        if left := bundle.entries[upload.verified :]:
            problems = upload.problems + importing.verify(upload.course, bundle, left[0])
            jobs.move(
                upload, jobs.State.QUEUED, verified=upload.verified + 1, total=len(bundle.entries), problems=problems
            )
            return
        changes = importing.apply(upload.course, bundle, upload.problems, upload.author, dry_run=not upload.confirmed)
        jobs.move(upload, jobs.State.DONE, changes=changes, archive=b"" if upload.confirmed else upload.archive)
    except CourseFolderError as error:
        jobs.move(upload, jobs.State.DONE, problems=list(error.problems), archive=b"")


@lru_cache(maxsize=1)
def _bundle(archive: bytes) -> importing.Bundle:
    with archives.unpacked(archive) as root:
        return importing.read_bundle(root)
