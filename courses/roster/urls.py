from django.urls import path

from courses.roster.views import course

urlpatterns = [
    path("new-course/", course.new_course, name="new_course"),
    path("courses/<slug:course>/settings/", course.course_settings, name="course_settings"),
]
