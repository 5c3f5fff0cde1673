from functools import cache
from zoneinfo import available_timezones

from django import forms

from courses.models import Course


@cache
def _time_zones() -> list[tuple[str, str]]:
    places = sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ("UTC", *places)]


class CourseForm(forms.ModelForm):  # type: ignore[type-arg]
    title = forms.CharField(label="Name", max_length=200)
    time_zone = forms.ChoiceField(choices=_time_zones)

    class Meta:
        model = Course
        fields = ("title", "time_zone")
