"""A course's way out of the site, and in."""

from io import BytesIO

from django.core.files.uploadedfile import UploadedFile
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_safe

from courses.access import SignedInRequest, instructor_or_404
from courses.authoring import archives, exporting, uploads
from courses.course_folder import CourseFolderError
from courses.views.framing import course_page


@require_safe
def export(request: SignedInRequest, course: str) -> FileResponse:
    files = exporting.course_files(instructor_or_404(request.user, course).course)
    return FileResponse(BytesIO(archives.pack(files)), as_attachment=True, filename=f"{course}.zip")


def upload(request: SignedInRequest, course: str) -> HttpResponse:
    enrolment, problem = instructor_or_404(request.user, course), ""
    if request.method == "POST":
        try:
            if not isinstance(archive := request.FILES.get("archive"), UploadedFile):
                raise CourseFolderError("Choose a zip file.")
            archives.check_size(archive.size or 0)
            return redirect(uploads.start(enrolment.course, archive.read(), request.user))
        except CourseFolderError as error:
            problem = str(error)
    return course_page(request, "authoring/upload", enrolment, problem=problem, megabytes=archives.MAX_MEGABYTES)


def progress(request: SignedInRequest, course: str, upload: int) -> HttpResponse:
    enrolment = instructor_or_404(request.user, course)
    shown = get_object_or_404(enrolment.course.imports.defer("archive"), pk=upload)
    if request.method == "POST":
        uploads.confirm(shown)
        return redirect(shown)
    return course_page(request, "authoring/import", enrolment, upload=shown)
