from django.urls import path

from courses.lessons import views

urlpatterns = [
    path("courses/<slug:course>/lessons/<slug:unit>/", views.lesson, name="lesson"),
    path("courses/<slug:course>/lessons/<slug:unit>/<slug:example>/", views.example, name="lesson_example"),
]
