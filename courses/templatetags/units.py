from django import template

from courses.lessons.units import Unit, unit_of
from courses.models import Exercise
from courses.templatetags.text import words

register = template.Library()


@register.filter
def built_in_unit(exercise: Exercise) -> Unit | None:
    return unit_of(exercise.unit, [exercise.slug])


@register.filter
def unit_title(exercise: Exercise) -> str:
    return unit.title if (unit := built_in_unit(exercise)) else words(exercise.unit)
