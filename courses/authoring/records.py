"""A row's settings as the texts of a YAML file. The model lists them, so a new setting travels with no change here."""

import json
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, TypeAlias

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import models
from django.utils import timezone

Field: TypeAlias = "models.Field[Any, Any]"

_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


def settings_of(model: type[models.Model], but: Collection[str] = ()) -> list[Field]:
    """What a person can set: no key, link or timestamp."""
    fields = model._meta.concrete_fields
    return [f for f in fields if f.editable and not (f.primary_key or f.is_relation or f.name in but)]


def dump(row: models.Model, fields: list[Field]) -> dict[str, str]:
    """Settings that are unset, as by default, are left out. An empty text stands for any other unset one."""
    values = {field: field.value_from_object(row) for field in fields}
    kept = (field for field, value in values.items() if value not in (None, "") or value != field.get_default())
    return {field.name: _text(row, field) for field in kept}


def load(row: models.Model, fields: list[Field], data: Mapping[str, Any]) -> dict[str, str]:
    """Set each of the row's settings from `data`, or to its default. Returns what is wrong, by field."""
    problems = dict.fromkeys(sorted(data.keys() - {field.name for field in fields}), "Unknown field.")
    for field in fields:
        try:
            value = _value(field, data[field.name]) if field.name in data else field.get_default()
            setattr(row, field.name, value if field.blank and value in field.empty_values else field.clean(value, row))
        except ValidationError as error:
            problems[field.name] = " ".join(error.messages) if field.name in data else "This field is required."
    if not problems:
        try:
            row.clean()
        except ValidationError as error:
            by_field = ValidationError(error.update_error_dict({})).message_dict
            problems = {name.replace(NON_FIELD_ERRORS, ""): " ".join(said) for name, said in by_field.items()}
    return problems


def _text(row: models.Model, field: Field) -> str:
    value = field.value_from_object(row)
    if value is None:
        return ""
    return (
        json.dumps(value) if isinstance(field, models.JSONField | models.BooleanField) else field.value_to_string(row)
    )


def _value(field: Field, text: object) -> Any:
    if not isinstance(text, str):
        raise ValidationError("Expected one value.")
    if not text and field.null:
        return None
    if isinstance(field, models.BooleanField):
        return _TRUTH.get(text.lower(), text)
    try:
        value = json.loads(text) if isinstance(field, models.JSONField) else field.to_python(text)
    except (ValueError, OverflowError):
        raise ValidationError("This value cannot be read.") from None
    if isinstance(value, datetime) and timezone.is_naive(value):
        raise ValidationError("Give the offset from UTC too, as in 2030-01-31T17:00:00+01:00.")
    return value
