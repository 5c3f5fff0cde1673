from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.password_validation import validate_password

from courses.models import Course, Enrolment, Role, Section, User
from courses.roster.entries import MAX_LENGTH, tidy


@cache
def _time_zones() -> list[tuple[str, str]]:
    places = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ("UTC", *places)]


class _Line(forms.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_LENGTH, **options)

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class _Address(forms.EmailField):
    def __init__(self, **options: Any) -> None:
        super().__init__(label="Email address", max_length=MAX_LENGTH, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class CourseForm(forms.Form):
    title = _Line(label="Name")
    time_zone = forms.ChoiceField(choices=_time_zones)


class NewCourseForm(CourseForm):
    start_with = forms.ChoiceField(
        choices=[("library", "The built-in lessons and exercises"), ("", "No exercises")],
        required=False,
        initial="library",
    )


class SectionForm(forms.Form):
    name = _Line()


class NewcomerForm(forms.Form):
    name = _Line(label="Full name")
    email = _Address()


class StaffForm(NewcomerForm):
    role = forms.ChoiceField(choices=[(role.value, role.label) for role in (Role.ASSISTANT, Role.INSTRUCTOR)])


class PersonForm(forms.Form):
    name = _Line(label="Full name", required=False)
    email = _Address(required=False)
    section = forms.ModelChoiceField(Section.objects.none(), required=False, empty_label="None")
    role = forms.ChoiceField(choices=Role.choices)
    student_id = _Line(label="Student ID", required=False)
    login_id = _Line(label="Login", required=False)
    canvas_id = _Line(label="Canvas ID", required=False)

    def __init__(self, data: Any, course: Course, person: Enrolment) -> None:
        super().__init__(data, initial={name: getattr(person, name) for name in self.base_fields})
        self.fields["section"].queryset = course.sections.all()  # type: ignore[attr-defined]


class CodeForm(forms.Form):
    code = forms.CharField(max_length=40, widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}))


class AccountForm(forms.Form):
    username = forms.CharField(
        max_length=150,
        validators=[User.username_validator],
        widget=forms.TextInput({"autocomplete": "username", "autocapitalize": "none"}),
    )
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"}))
    again = forms.CharField(
        label="Password again", strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean_username(self) -> str:
        name: str = User.normalize_username(
            self.cleaned_data["username"]
        ).lower()  # allauth signs in regardless of case
        if User.objects.filter(username__iexact=name).exists():
            raise forms.ValidationError("That username is taken. If it is yours, sign in first.")
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password

    def clean_again(self) -> None:
        if self.cleaned_data["again"] != self.data.get("password"):
            raise forms.ValidationError("The two passwords differ.")

    def account(self) -> User:
        """Not yet saved."""
        account = User(username=self.cleaned_data["username"])
        account.set_password(self.cleaned_data["password"])
        return account
