from django import forms

from courses.authoring.kind_forms import KIND_FORMS
from courses.slugs import slug_of


class NameField(forms.CharField):
    """Any words, which become a slug."""

    def clean(self, value: object) -> str:
        text = super().clean(value)
        if not (slug := slug_of(text, "")) and text:
            raise forms.ValidationError("Use some letters from a to z, or digits.")
        return slug


class NewExerciseForm(forms.Form):
    program = forms.CharField(required=False, strip=False)
    kind = forms.ChoiceField(choices=[(kind, form.name) for kind, form in KIND_FORMS.items()], initial="predict-output")
    title = forms.CharField(max_length=200)
    topic = NameField(max_length=50, widget=forms.TextInput({"list": "topics", "autocomplete": "off"}))

    def clean(self) -> None:
        kind, program = self.cleaned_data.get("kind"), self.cleaned_data.get("program", "")
        if kind and KIND_FORMS[kind].needs_program and not program.strip():
            self.add_error("program", "This kind needs a program.")


class PlaceForm(forms.Form):
    unit = NameField(max_length=100, widget=forms.TextInput({"list": "units", "autocomplete": "off"}))
    place = forms.IntegerField(label="Place in the unit", min_value=1, max_value=10_000)
