from django.urls import path

from courses.insight import views

_INSIGHT = "courses/<slug:course>/insight/"

urlpatterns = [
    path(_INSIGHT, views.exercises, name="insight"),
    path(f"{_INSIGHT}misconceptions/", views.misconceptions, name="insight_misconceptions"),
    path(f"{_INSIGHT}stuck/", views.who_is_stuck, name="insight_stuck"),
    path(f"{_INSIGHT}exercises/<slug:slug>/", views.exercise, name="insight_exercise"),
]
