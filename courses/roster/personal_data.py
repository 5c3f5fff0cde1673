"""Exports and erases what is stored about a person: in one course for its instructor, or in the whole site.

How a model refers to `User` says what its rows are. CASCADE makes them the person's own, SET_NULL marks something
that outlives them, and PROTECT forbids erasing them.
"""

import base64
import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import CASCADE, SET_NULL, ForeignObjectRel, Model, ProtectedError, QuerySet, RestrictedError

from courses import relations
from courses.models import Course, Enrolment, Role, User
from courses.roster.entries import RosterError


class _Encoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        return base64.b64encode(o).decode() if isinstance(o, bytes | memoryview) else super().default(o)


def export(user: User, course: Course | None = None) -> str:
    """JSON: the rows of each model, by its label."""
    found: dict[type[Model], dict[Any, dict[str, Any]]] = defaultdict(dict)
    for reference, rows in _direct(user, course):
        _gather(rows, found, owned=reference.on_delete is CASCADE)
    shown = ["id", "username"] if course else [each.attname for each in User._meta.fields if each.name != "password"]
    data = {User._meta.label_lower: list(User.objects.filter(pk=user.pk).values(*shown))}
    data |= {model._meta.label_lower: list(rows.values()) for model, rows in found.items() if rows}
    return json.dumps(data, cls=_Encoder, ensure_ascii=False, indent=1)


def _direct(user: User, course: Course | None) -> Iterator[tuple[ForeignObjectRel, QuerySet[Any]]]:
    for reference in relations.references_to(User):
        rows = relations.referring(reference, [user.pk])
        yield reference, relations.within(course, rows) if course else rows


def _gather(rows: QuerySet[Any], found: dict[type[Model], dict[Any, dict[str, Any]]], *, owned: bool) -> None:
    key, known = rows.model._meta.pk.attname, found[rows.model]
    new = {row[key]: row for row in rows.order_by("pk").values() if row[key] not in known}
    known |= new
    if new and owned:
        for reference in relations.references_to(rows.model):
            if reference.on_delete is CASCADE:
                _gather(relations.referring(reference, list(new)), found, owned=True)


@transaction.atomic
def erase_from_course(person: Enrolment) -> None:
    """The account goes too, unless it has another course or may create one."""
    if person.is_staff and not person.is_invited:
        raise RosterError("Staff can be removed, but not erased.")
    _erase_rows(person.user, person.course)
    if not (person.user.can_create_courses or Enrolment.with_dropped.filter(user=person.user).exists()):
        erase_account(person.user)


@transaction.atomic
def erase_account(user: User) -> None:
    if teaching := user.enrolments.filter(role=Role.INSTRUCTOR, invitation=None).first():
        raise RosterError(f"They are an instructor of {teaching.course}. Remove them from its staff first.")
    _erase_rows(user, None)
    user.delete()


def _erase_rows(user: User, course: Course | None) -> None:
    own = []
    for reference, rows in _direct(user, course):
        if reference.on_delete is CASCADE:
            own.append(rows)
        elif reference.on_delete is SET_NULL:
            rows.update(**{reference.field.name: None})
    # One of their rows may protect another, so what cannot go yet is tried again.
    while len(left := [rows for rows in own if not _deleted(rows)]) < len(own):
        own = left
    if kept := next((rows for _, rows in _direct(user, course) if rows.exists()), None):
        raise RosterError(f"Nothing was erased: other records rest on their {kept.model._meta.verbose_name_plural}.")


def _deleted(rows: QuerySet[Any]) -> bool:
    try:
        rows.delete()
    except (ProtectedError, RestrictedError):
        return False
    return True
