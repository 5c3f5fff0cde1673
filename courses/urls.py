from django.urls import path

from courses.views import courses, exercises, submissions

urlpatterns = [
    path("", courses.home, name="home"),
    path("courses/<slug:course>/", courses.exercise_list, name="course"),
    path("courses/<slug:course>/history/", submissions.history, name="history"),
    path("courses/<slug:course>/exercises/<slug:slug>/", exercises.exercise, name="exercise"),
    path("submissions/<int:pk>/", submissions.submission, name="submission"),
    path("submissions/<int:pk>/result/", submissions.result, name="result"),
]
