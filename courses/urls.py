from django.urls import include, path

from courses.api.protocol import API_ROOT
from courses.api.root import api
from courses.views import accounts, courses, exercises, playground, side_runs, submissions, tokens

urlpatterns = [
    path(API_ROOT, api.urls),
    path("", courses.home, name="home"),
    path("start/<int:user_id>/<slug:token>/", accounts.sign_in_link, name="sign_in_link"),
    path("account/tokens/", tokens.page, name="tokens"),
    path("account/tokens/<int:own_token>/revoke/", tokens.revoke, name="revoke_token"),
    path("courses/<slug:course>/", courses.course_home, name="course"),
    path("courses/<slug:course>/exercises/", courses.exercise_list, name="exercises"),
    path("courses/<slug:course>/history/", submissions.history, name="history"),
    path("courses/<slug:course>/exercises/<slug:slug>/", exercises.practice, name="exercise"),
    path("courses/<slug:course>/exercises/<slug:slug>/another/", exercises.another, name="another"),
    path("courses/<slug:course>/assignments/<slug:assignment>/<slug:slug>/", exercises.assigned, name="assigned"),
    path("courses/<slug:course>/marking/", submissions.marking_queue, name="marking"),
    path("variants/<int:variant>/give-up/", exercises.give_up, name="give_up"),
    path("submissions/<int:pk>/marks/<slug:part>/", submissions.mark, name="mark"),
    path("submissions/<int:pk>/", submissions.submission, name="submission"),
    path("submissions/<int:pk>/result/", submissions.result, name="result"),
    path("", include("courses.lessons.urls")),
    path("", include("courses.roster.urls")),
    path("", include("courses.assignments.urls")),
    path("", include("courses.gradebook.urls")),
    path("", include("courses.disputes.urls")),
    path("", include("courses.regrading.urls")),
    path("", include("courses.insight.urls")),
    path("", include("courses.authoring.urls")),
    path("submissions/<int:pk>/replays/<slug:part>/", side_runs.replay, name="replay"),
    path("trials/<int:trial>/", side_runs.trial, name="trial"),
    path("playground/", playground.page, name="playground"),
    path("playground/<uuid:run>/", playground.page, name="playground_run"),
    path("playground/<uuid:run>/result/", playground.result, name="playground_result"),
    path("playground/<uuid:run>/share/", playground.share, name="playground_share"),
]
