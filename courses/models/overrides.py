from django.db import models

from courses.models.assignments import AssignedExercise, Assignment
from courses.models.immutable import Immutable
from courses.models.people import User


class Override(Immutable):
    """What staff put in place of a computed score. The newest for the same student and work counts."""

    class Action(models.TextChoices):
        SCORE = "score", "Set the score"
        EXCUSE = "excuse", "Excuse"
        CLEAR = "clear", "Use the computed score"

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="overrides")
    #: None for the assignment as a whole.
    assigned = models.ForeignKey(AssignedExercise, models.CASCADE, null=True, related_name="overrides")
    #: None for the whole class. An exercise that everyone is excused from is void.
    student = models.ForeignKey(User, models.CASCADE, null=True, related_name="overrides")
    action = models.CharField(max_length=10, choices=Action.choices)
    #: From 0 to 1, if the action is to set it. No late penalty is taken from it.
    score = models.FloatField(null=True)
    reason = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Override {self.pk}"
