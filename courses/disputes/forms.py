from typing import Any

from django import forms
from django.http import QueryDict

from courses.disputes.settling import Action, Remedy
from courses.gradebook.forms import PercentField, check_score, reason_field


class ReportForm(forms.Form):
    message = forms.CharField(
        label="What went wrong? If your Node printed something else, paste it with its version",
        max_length=5000,
        widget=forms.Textarea({"rows": 8}),
    )


class SettleForm(forms.Form):
    remedy = forms.ChoiceField(label="What to do", widget=forms.RadioSelect, initial=Action.REPLY.value)
    score = PercentField(label="Score for an override, out of 100", required=False)
    text = reason_field("Reply to the student. It is kept as the reason for any change")

    def __init__(self, data: QueryDict | None, remedies: list[Remedy]) -> None:
        super().__init__(data)
        self._remedies = {remedy.key: remedy for remedy in remedies}
        choices = [(remedy.key, remedy.label) for remedy in remedies]
        field: Any = self.fields["remedy"]
        field.choices = choices
        if Action.OVERRIDE not in self._remedies:
            del self.fields["score"]

    def clean_remedy(self) -> Remedy:
        return self._remedies[self.cleaned_data["remedy"]]

    def clean(self) -> None:
        remedy = self.cleaned_data.get("remedy")
        check_score(self, is_needed=bool(remedy and remedy.action is Action.OVERRIDE))
