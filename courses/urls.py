from django.urls import include, path

from courses.views import accounts, courses, exercises, playground, submissions

urlpatterns = [
    path("", courses.home, name="home"),
    path("start/<int:user_id>/<slug:token>/", accounts.sign_in_link, name="sign_in_link"),
    path("courses/<slug:course>/", courses.exercise_list, name="course"),
    path("courses/<slug:course>/history/", submissions.history, name="history"),
    path("courses/<slug:course>/exercises/<slug:slug>/", exercises.exercise, name="exercise"),
    path("submissions/<int:pk>/", submissions.submission, name="submission"),
    path("submissions/<int:pk>/result/", submissions.result, name="result"),
    path("", include("courses.roster.urls")),
    path("playground/", playground.page, name="playground"),
    path("playground/<uuid:run>/", playground.page, name="playground_run"),
    path("playground/<uuid:run>/result/", playground.result, name="playground_result"),
    path("playground/<uuid:run>/share/", playground.share, name="playground_share"),
]
