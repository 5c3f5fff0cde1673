from django.db import models
from django.urls import reverse

from courses.models.people import User


class Role(models.TextChoices):
    STUDENT = "student"
    INSTRUCTOR = "instructor"


class Course(models.Model):
    slug = models.SlugField(unique=True)
    title = models.TextField()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("course", args=[self.slug])


class Enrolment(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    user = models.ForeignKey(User, models.CASCADE, related_name="enrolments")
    role = models.CharField(max_length=20, choices=Role.choices)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_role_per_course")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} in {self.course}"

    @property
    def is_staff(self) -> bool:
        return self.role == Role.INSTRUCTOR
