"""Changes to one person's place in a course."""

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Lower
from django.utils import timezone

from courses.models import Course, Enrolment, Role
from courses.roster import invitations
from courses.roster.entries import IDENTITIES, RosterError, identities


def everyone(course: Course) -> QuerySet[Enrolment]:
    """Staff and the dropped included, by name."""
    people = Enrolment.with_dropped.filter(course=course).select_related("user", "section", "invitation")
    return people.order_by(Lower("name"), "email", "pk")


def students(course: Course) -> QuerySet[Enrolment]:
    """The dropped included, by name."""
    return everyone(course).filter(role=Role.STUDENT)


def roster_name(course: Course | OuterRef, user: str) -> Subquery:
    """For annotating rows. `user` is the lookup that leads from one to its person."""
    return Subquery(Enrolment.with_dropped.filter(course=course, user=OuterRef(user)).values("name"))


def search(people: QuerySet[Enrolment], text: str) -> QuerySet[Enrolment]:
    for word in text.split()[:5]:
        anywhere = [(f"{field}__icontains", word) for field in ("name", "user__username", *IDENTITIES)]
        people = people.filter(Q(*anywhere, _connector=Q.OR))
    return people


def shared_identity(course: Course, person: Enrolment) -> str | None:
    """The kind of identity, such as "address", that someone else in the course has too."""
    others = everyone(course).exclude(pk=person.pk)
    fields = (field for field, _ in identities(person))
    return next((IDENTITIES[f] for f in fields if others.filter(**{f"{f}__iexact": getattr(person, f)}).exists()), None)


@transaction.atomic
def add(course: Course, person: Enrolment) -> None:
    """Never promotes someone with the same address: a student who joined by code typed their own."""
    course.lock()
    _check_distinct(course, person)
    invitations.invite(course, [person])


@transaction.atomic
def change(person: Enrolment, fields: list[str]) -> None:
    """Saves those fields."""
    person.course.lock()
    _check_distinct(person.course, person)
    person.save(update_fields=fields)
    _check_has_instructor(person.course)
    if "email" in fields or "role" in fields:  # whoever holds the old link was not meant to have this
        invitations.withdraw(Enrolment.with_dropped.filter(pk=person.pk))


def drop_students(students: QuerySet[Enrolment]) -> None:
    students.update(dropped_at=timezone.now())


def drop(person: Enrolment) -> None:
    """They lose access. Their work, and any marks that they gave, stay."""
    person.dropped_at = timezone.now()
    change(person, ["dropped_at"])


def restore(person: Enrolment) -> None:
    person.dropped_at = None
    change(person, ["dropped_at"])


def _check_distinct(course: Course, person: Enrolment) -> None:
    if kind := shared_identity(course, person):
        raise RosterError(f"Someone in this course already has that {kind}. Search the roster for them.")


def _check_has_instructor(course: Course) -> None:
    if not course.enrolments.filter(role=Role.INSTRUCTOR, invitation=None).exists():
        raise RosterError("A course needs an instructor. Add another, and wait until they have joined.")
