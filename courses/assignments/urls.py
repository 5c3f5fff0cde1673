from django.urls import path

from courses.assignments.views import course, extensions, setting, student

urlpatterns = [
    path("courses/<slug:course>/assignments/<slug:assignment>/", student.assignment, name="assignment"),
    path("courses/<slug:course>/schedule/", setting.schedule, name="schedule"),
    path("courses/<slug:course>/schedule/new/", setting.edit, name="new_assignment"),
    path("courses/<slug:course>/schedule/assignments/<slug:assignment>/", setting.details, name="assignment_details"),
    path("courses/<slug:course>/schedule/assignments/<slug:assignment>/edit/", setting.edit, name="edit_assignment"),
    path("courses/<slug:course>/schedule/assignments/<slug:assignment>/code/", setting.renew_code, name="renew_code"),
    path(
        "courses/<slug:course>/schedule/assignments/<slug:assignment>/delete/", setting.delete, name="delete_assignment"
    ),
    path("courses/<slug:course>/schedule/extensions/", extensions.extensions, name="extensions"),
    path(
        "courses/<slug:course>/schedule/extensions/<int:extension>/revoke/", extensions.revoke, name="revoke_extension"
    ),
    path("courses/<slug:course>/roster/<int:person>/view-as/", course.view_as, name="view_as"),
    path("courses/<slug:course>/settings/archive/", course.archive, name="archive"),
    path("courses/<slug:course>/settings/copy/", course.copy, name="copy_course"),
    path("stop-viewing/", course.stop_viewing, name="stop_viewing"),
]
