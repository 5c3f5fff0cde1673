from decimal import Decimal

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q

from courses.models.assignments import Assignment
from courses.models.courses import Course, Section
from courses.models.immutable import Immutable
from courses.models.people import User


class Extension(Immutable):
    """Better terms for a student or a section. One that is revoked stays, as a record."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="extensions")
    #: None is every assignment of the course, and then it sets no times.
    assignment = models.ForeignKey(Assignment, models.CASCADE, null=True, blank=True, related_name="extensions")
    student = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="extensions")
    section = models.ForeignKey(Section, models.CASCADE, null=True, blank=True, related_name="extensions")

    opens_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(null=True, blank=True)
    closes_at = models.DateTimeField(null=True, blank=True)
    extra_attempts = models.PositiveSmallIntegerField(default=0, validators=[MaxValueValidator(100)])
    time_multiplier = models.DecimalField(
        max_digits=4, decimal_places=2, default=Decimal(1), validators=[MinValueValidator(1), MaxValueValidator(10)]
    )

    reason = models.CharField(max_length=500)
    granted_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    revoked_at = models.DateTimeField(null=True)
    revoked_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(condition=Q(student=None) ^ Q(section=None), name="for_a_student_or_a_section")
        ]

    def __str__(self) -> str:
        return f"Extension {self.pk}"
