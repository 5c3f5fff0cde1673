from django.urls import path

from courses.regrading import views

urlpatterns = [
    path("courses/<slug:course>/regrades/", views.regrades, name="regrades"),
    path("courses/<slug:course>/regrades/<int:regrade>/", views.regrade, name="regrade"),
]
