from typing import Any

from django import forms
from django.http import QueryDict

from courses.models import AssignedExercise, Assignment, Override


class PercentField(forms.FloatField):
    """Typed from 0 to 100, and cleaned to a share from 0 to 1."""

    def __init__(self, **options: Any) -> None:
        super().__init__(min_value=0, max_value=100, **options)

    def clean(self, value: Any) -> float | None:
        percent = super().clean(value)
        return None if percent is None else float(percent) / 100


def reason_field(label: str = "Why") -> forms.CharField:
    return forms.CharField(label=label, max_length=5000, widget=forms.Textarea({"rows": 3}))


def check_score(form: forms.Form, is_needed: bool) -> None:
    """A score that would be ignored is a slip, as much as one that is missing."""
    if "score" in form.cleaned_data and is_needed == (form.cleaned_data["score"] is None):
        form.add_error("score", "Give the score." if is_needed else "Choose to set the score, or leave this empty.")


class OverrideForm(forms.Form):
    work = forms.TypedChoiceField(label="For", coerce=int, required=False, empty_value=None)
    action = forms.ChoiceField(
        label="What to do", choices=Override.Action.choices, initial=Override.Action.SCORE, widget=forms.RadioSelect
    )
    score = PercentField(label="Score, out of 100", required=False)
    reason = reason_field("Why. Only staff see this")

    def __init__(self, data: QueryDict | None, assignment: Assignment, given: list[AssignedExercise]) -> None:
        super().__init__(data)
        self._work: dict[int | None, Assignment | AssignedExercise] = {None: assignment}
        self._work |= {assigned.pk: assigned for assigned in given}
        field: Any = self.fields["work"]
        field.choices = [("", "The whole assignment"), *((each.pk, each.version.title) for each in given)]

    def clean_work(self) -> Assignment | AssignedExercise:
        return self._work[self.cleaned_data["work"]]

    def clean(self) -> None:
        check_score(self, is_needed=self.cleaned_data.get("action") == Override.Action.SCORE)


class VoidForm(forms.Form):
    exercise = forms.TypedChoiceField(label="Exercise", coerce=int)
    action = forms.ChoiceField(
        label="What to do",
        choices=[(Override.Action.EXCUSE, "Void it for everyone"), (Override.Action.CLEAR, "Count it again")],
        initial=Override.Action.EXCUSE,
        widget=forms.RadioSelect,
    )
    reason = reason_field("Why. Only staff see this")

    def __init__(self, data: QueryDict | None, assigned: list[AssignedExercise]) -> None:
        super().__init__(data)
        self._assigned = {each.pk: each for each in assigned}
        field: Any = self.fields["exercise"]
        field.choices = [(each.pk, each.version.title) for each in assigned]

    def clean_exercise(self) -> AssignedExercise:
        return self._assigned[self.cleaned_data["exercise"]]
