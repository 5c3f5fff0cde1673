"""What the kinds' templates need of a draft."""

from itertools import zip_longest

from django import template

import grader
from courses.drafts import Field
from courses.sheets import PartSheet

register = template.Library()

#: Without JavaScript, how many lines can be given a queue when their number is not known.
_TYPED_LINES = 15


@register.filter
def field_for(sheet: PartSheet, blank: grader.Blank) -> Field:
    return sheet.draft.blank(sheet.part, blank)


@register.filter
def env_field_for(sheet: PartSheet, value: grader.OpenValue) -> Field:
    return sheet.draft.blank(sheet.part, value.blank, value.starter)


@register.filter
def predicted_lines(sheet: PartSheet) -> list[tuple[str, str]]:
    """Each line of a prediction, with the queue that it is given."""
    queues = [value for blank in sheet.part.question.blanks for value in field_for(sheet, blank).values]
    return list(zip_longest(sheet.text.lines, queues, fillvalue=""))


@register.filter
def queue_slots(sheet: PartSheet) -> list[str]:
    """The queue that is chosen for each line, and room for the lines that are still to come."""
    question = sheet.part.question
    assert isinstance(question, grader.PredictionQuestion)
    chosen = [queue for _, queue in predicted_lines(sheet)]
    return chosen + [""] * ((len(question.lines) or _TYPED_LINES) - len(chosen))


@register.filter
def asked_of_call(call: grader.PoolCall) -> list[tuple[str, grader.Blank]]:
    blanks = {"Thread": call.thread, "Wave": call.wave, "Start": call.start, "Callback": call.callback}
    return [(heading, blank) for heading, blank in blanks.items() if blank]


@register.filter
def asked_of_any_call(question: grader.TimelineQuestion) -> set[str]:
    return {heading for call in question.calls for heading, _ in asked_of_call(call)}
