from django.urls import path

from courses.gradebook import views

_GRADES = "courses/<slug:course>/gradebook/"

urlpatterns = [
    path(_GRADES, views.gradebook, name="gradebook"),
    path(f"{_GRADES}export/", views.exports, name="grade_exports"),
    path(f"{_GRADES}export/<slug:form>.csv", views.export, name="grade_export"),
    path(f"{_GRADES}assignments/<slug:assignment>/", views.column, name="grade_column"),
    path(f"{_GRADES}assignments/<slug:assignment>/<int:person>/", views.grade, name="grade"),
]
