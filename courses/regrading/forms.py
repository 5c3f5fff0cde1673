from typing import Any

from django import forms
from django.http import QueryDict

from courses import publishing
from courses.gradebook.forms import reason_field
from courses.models import Course, Exercise, Regrade


class _ExerciseField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Exercise) -> str:
        return str(obj.current)


class RegradeForm(forms.Form):
    exercise = _ExerciseField(None, label="Exercise", to_field_name="slug", empty_label="Choose one")
    assignment: Any = forms.ModelChoiceField(
        None, label="Answers", to_field_name="slug", required=False, empty_label="In every assignment, and practice"
    )
    if_changed = forms.ChoiceField(
        label="Answers to a program or question that has since changed",
        choices=Regrade.IfChanged.choices,
        initial=Regrade.IfChanged.KEEP,
        widget=forms.RadioSelect,
    )
    reason = reason_field("Why. Only staff see this")

    def __init__(self, data: QueryDict | None, course: Course, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        fields: dict[str, Any] = self.fields
        fields["exercise"].queryset = publishing.offered(course)
        fields["assignment"].queryset = course.assignments.all()

    def clean(self) -> None:
        data = self.cleaned_data
        assignment, exercise = data.pop("assignment", None), data.get("exercise")
        data["assigned"] = assignment and exercise and assignment.assigned.filter(exercise=exercise).first()
        if assignment and exercise and not data["assigned"]:
            self.add_error("assignment", f"{assignment} does not have this exercise.")
