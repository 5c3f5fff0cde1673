"""Follows the models' relations, so that code about "everything that refers to this" covers models added later."""

from collections.abc import Iterator
from typing import Any

from django.db.models import ForeignKey, ForeignObjectRel, Model, Q, QuerySet

from courses.models import Course, User


def references_to(model: type[Model]) -> list[ForeignObjectRel]:
    """Hidden ones too: `related_name="+"`, and the tables behind many-to-many fields."""
    fields = model._meta.get_fields(include_hidden=True)
    return [field for field in fields if isinstance(field, ForeignObjectRel) and not field.many_to_many]


def referring(reference: ForeignObjectRel, targets: Any) -> QuerySet[Any]:
    return reference.field.model._base_manager.filter(**{f"{reference.field.name}__in": targets})


def hand_over(old: Model, new: Model) -> None:
    """Points every row that refers to `old` at `new`, and deletes `old`."""
    for reference in references_to(type(old)):
        referring(reference, [old.pk]).update(**{reference.field.name: new.pk})
    old.delete()


def within(course: Course, rows: QuerySet[Any]) -> QuerySet[Any]:
    """Those that lead to the course: by the shortest chain of required keys or, failing one, by any chain."""
    chains = list(_chains_to_course(rows.model, {User}))
    required = [chain for chain in chains if not any(key.null for key in chain)]
    chosen = [min(required, key=len)] if required else chains
    lookups = [("__".join([*(key.name for key in chain), "pk"]), course.pk) for chain in chosen]
    return rows.filter(Q(*lookups, _connector=Q.OR)) if lookups else rows.none()


def _chains_to_course(model: type[Model], passed: set[type[Model]]) -> Iterator[list["ForeignKey[Any, Any]"]]:
    if model is Course:
        yield []
    elif model not in passed:
        for key in model._meta.fields:
            if isinstance(key, ForeignKey):
                yield from ([key, *rest] for rest in _chains_to_course(key.related_model, passed | {model}))
