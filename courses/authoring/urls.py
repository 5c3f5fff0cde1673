from django.urls import path

from courses.authoring.views import editor, history, lists, moving

_COURSE = "courses/<slug:course>/authoring/"
_EXERCISE = f"{_COURSE}exercises/<slug:slug>/"

urlpatterns = [
    path(_COURSE, lists.exercises, name="authoring"),
    path(f"{_COURSE}new/", lists.new, name="authoring_new"),
    path(f"{_COURSE}library/", lists.library, name="authoring_library"),
    path(f"{_COURSE}library/<slug:original>/", lists.original, name="authoring_original"),
    path(f"{_COURSE}export/", moving.export, name="authoring_export"),
    path(f"{_COURSE}import/", moving.upload, name="authoring_upload"),
    path(f"{_COURSE}import/<int:upload>/", moving.progress, name="authoring_import"),
    path(_EXERCISE, editor.form, name="authoring_form"),
    path(f"{_EXERCISE}files/", editor.files, name="authoring_files"),
    path(f"{_EXERCISE}history/", history.overview, name="authoring_history"),
    path(f"{_EXERCISE}retire/", history.retire, name="authoring_retire"),
    path(f"{_EXERCISE}delete/", history.discard, name="authoring_delete"),
    path(f"{_EXERCISE}versions/<int:number>/", history.version, name="authoring_version"),
    path(f"{_EXERCISE}saves/<int:save>/", history.save, name="authoring_save"),
    path(f"{_EXERCISE}saves/<int:save>/check/", editor.check, name="authoring_check"),
    path(f"{_EXERCISE}saves/<int:save>/publish/", editor.publish, name="authoring_publish"),
]
