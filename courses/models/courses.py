from django.db import models
from django.urls import reverse

from courses.models.people import User


class Role(models.TextChoices):
    STUDENT = "student"
    ASSISTANT = "assistant"
    INSTRUCTOR = "instructor"


class Course(models.Model):
    slug = models.SlugField(unique=True)
    title = models.TextField()
    #: An IANA name.
    time_zone = models.CharField(max_length=64, default="UTC")
    #: A short code to type and the long key of a link. Both are empty while nobody may join unasked.
    join_code = models.CharField(max_length=20, blank=True, db_index=True)
    join_key = models.CharField(max_length=40, blank=True, db_index=True)
    #: While it is set, the course can be read and not changed.
    archived_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("course", args=[self.slug])

    def lock(self) -> None:
        """Until the transaction ends, other changes to the course's people, exercises and assignments wait here."""
        Course.objects.select_for_update(no_key=True).only("pk").get(pk=self.pk)


class Section(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="sections")
    name = models.CharField(max_length=200)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["course", "name"], name="one_section_per_name")]

    def __str__(self) -> str:
        return self.name


class _Current(models.Manager["Enrolment"]):
    def get_queryset(self) -> models.QuerySet["Enrolment"]:
        return super().get_queryset().filter(dropped_at=None)


class Enrolment(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="enrolments")
    user = models.ForeignKey(User, models.CASCADE, related_name="enrolments")
    role = models.CharField(max_length=20, choices=Role.choices)
    section = models.ForeignKey(Section, models.SET_NULL, null=True, blank=True, related_name="enrolments")
    dropped_at = models.DateTimeField(null=True, blank=True)

    # What this course's roster says. It is kept off the account, which other courses share.
    name = models.CharField(max_length=200, blank=True)
    email = models.EmailField(blank=True)
    #: Canvas calls these three SIS User ID, SIS Login ID and ID, and matches imported grades by them.
    student_id = models.CharField(max_length=200, blank=True)
    login_id = models.CharField(max_length=200, blank=True)
    canvas_id = models.CharField(max_length=200, blank=True)

    with_dropped = models.Manager()
    #: The default, so `user.enrolments` and `course.enrolments` leave out the dropped. A join does not.
    objects = _Current()

    class Meta:
        default_manager_name = "objects"
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="one_role_per_course")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} in {self.course}"

    @property
    def display_name(self) -> str:
        return self.name or self.email or self.login_id or self.student_id or self.canvas_id or self.user.username

    @property
    def is_invited(self) -> bool:
        """They have a place, and have not yet taken it."""
        return hasattr(self, "invitation")

    @property
    def is_instructor(self) -> bool:
        return self.role == Role.INSTRUCTOR

    @property
    def is_staff(self) -> bool:
        return self.role != Role.STUDENT
