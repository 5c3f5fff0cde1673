from django.urls import path

from courses.disputes import views

urlpatterns = [
    path("submissions/<int:pk>/report/", views.report, name="report"),
    path("submissions/<int:pk>/program.zip", views.program, name="submission_program"),
    path("courses/<slug:course>/disputes/", views.disputes, name="disputes"),
    path("courses/<slug:course>/disputes/<int:dispute>/", views.dispute, name="dispute"),
]
