"""The forms on which staff set an assignment, grant an extension and copy a course."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models.functions import Lower
from django.http import QueryDict

from courses.assignments import clock, new_term
from courses.assignments.fields import LongSelect, WallTimeField
from courses.lessons.units import READY_MADE_ATTEMPTS, Unit
from courses.models import AssignedExercise, Assignment, Course, Exercise, ExerciseVersion, Extension, Reveal, Role

_HELD = dict.fromkeys(("show_scores", "show_feedback", "show_solutions"), Reveal.CLOSED)
#: What a new one starts from.
PRESETS: dict[str, dict[str, object]] = {
    "quiz": {"time_limit": 20, "attempt_limit": 1, **_HELD},
    "exam": {"time_limit": 60, "counts": "last", "is_exam": True, **_HELD},
}
_WEIGHT = forms.IntegerField(min_value=0, max_value=1000)


def ready_made(unit: Unit) -> dict[str, object]:
    return {"title": unit.title, "points": unit.assignment, "attempt_limit": READY_MADE_ATTEMPTS}


@dataclass(frozen=True)
class Pick:
    exercise: Exercise
    version: ExerciseVersion
    is_chosen: bool
    weight: str
    is_updated: bool

    @property
    def newer(self) -> ExerciseVersion | None:
        return self.exercise.current if self.exercise.current != self.version else None


class AssignmentForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Assignment
        fields = (
            *("title", "draw", "opens_at", "due_at", "closes_at", "late_penalty", "attempt_limit", "counts"),
            *("time_limit", "show_scores", "show_feedback", "show_solutions", "is_exam"),
        )
        labels: ClassVar = {
            "draw": "Draw at random",
            "late_penalty": "Late penalty, in percent",
            "attempt_limit": "Attempts for each exercise",
            "counts": "What counts",
            "time_limit": "Time limit, in minutes",
            "show_scores": "Scores",
            "show_feedback": "Feedback",
            "show_solutions": "Solutions",
        }
        help_texts: ClassVar = {
            "draw": "How many of the ticked exercises each student gets. Leave it empty to set them all.",
            "late_penalty": "For each 24 hours begun after the due time.",
            "attempt_limit": "Empty is no limit.",
            "time_limit": "From when the student starts. Empty is no limit.",
        }

    def __init__(self, data: QueryDict | None, assignment: Assignment, initial: dict[str, Any] | None = None) -> None:
        """`initial` may hold `points`, by exercise."""
        super().__init__(data, instance=assignment, initial=initial)
        self._sent, zone = data, assignment.course.time_zone
        self.fields |= {
            "opens_at": WallTimeField(zone, label="Opens", required=False, help_text="Empty opens it at once."),
            "due_at": WallTimeField(zone, label="Due"),
            "closes_at": WallTimeField(zone, label="Closes", required=False, help_text="Empty takes no late work."),
        }
        self.weights: dict[str, int] = {}

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        groups = {
            f"Times, in {self.instance.course.time_zone}": ("opens_at", "due_at", "closes_at", "late_penalty"),
            "Attempts": ("attempt_limit", "counts", "time_limit"),
            "When students are shown": ("show_scores", "show_feedback", "show_solutions"),
        }
        return [(title, [self[name] for name in names]) for title, names in groups.items()]

    @cached_property
    def picks(self) -> list[Pick]:
        """Those that it has already come first, in their order."""
        assigned = self.instance.assigned.all() if self.instance.pk else AssignedExercise.objects.none()
        rows = {row.exercise_id: row for row in assigned.select_related("version", "exercise").defer("version__files")}
        sent, picks = self._sent, []
        points = {row.exercise.slug: row.weight for row in rows.values()} or self.initial.get("points", {})
        places = {slug: place for place, slug in enumerate(points)}
        exercises = self.instance.course.exercises.select_related("current").defer("current__files")
        for exercise in sorted(exercises, key=lambda each: places.get(each.slug, len(places))):
            row, slug = rows.get(exercise.pk), exercise.slug
            if not (version := row.version if row else exercise.current):
                continue
            if sent is None:
                picks.append(Pick(exercise, version, slug in points, str(points.get(slug, 1)), is_updated=False))
            else:
                is_chosen, is_updated = slug in sent.getlist("exercise"), slug in sent.getlist("update")
                picks.append(Pick(exercise, version, is_chosen, sent.get(f"weight-{slug}", "1"), is_updated))
        return picks

    def clean(self) -> None:
        for pick in (each for each in self.picks if each.is_chosen):
            try:
                self.weights[pick.exercise.slug] = _WEIGHT.clean(pick.weight)
            except forms.ValidationError:
                self.add_error(None, f"The points for “{pick.version.title}” must be a whole number up to 1000.")


class ExtensionForm(forms.ModelForm):  # type: ignore[type-arg]
    who = forms.ChoiceField(label="Student or section", widget=LongSelect)
    field_order = ("who",)

    class Meta:
        model = Extension
        fields = ("assignment", "due_at", "closes_at", "opens_at", "extra_attempts", "time_multiplier", "reason")
        help_texts: ClassVar = {"time_multiplier": "1.5 is half as long again.", "reason": "Only staff see it."}

    def __init__(self, data: QueryDict | None, course: Course, initial: dict[str, Any]) -> None:
        super().__init__(data, instance=Extension(course=course), initial=initial)
        students = course.enrolments.filter(role=Role.STUDENT).select_related("user").order_by(Lower("name"), "email")
        self.fields["who"].choices = [  # type: ignore[attr-defined]
            ("", "Choose…"),
            ("Sections", [(f"section-{each.pk}", each.name) for each in course.sections.all()]),
            (
                "Students",
                [(f"student-{each.user_id}", _told_apart(each.display_name, each.email)) for each in students],
            ),
        ]
        zone = course.time_zone
        self.fields |= {
            "assignment": forms.ModelChoiceField(
                course.assignments.all(), required=False, empty_label="Every assignment"
            ),
            "opens_at": WallTimeField(zone, label="Opens", required=False, help_text="For a sitting on another day."),
            "due_at": WallTimeField(zone, label="Due", required=False),
            "closes_at": WallTimeField(zone, label="Closes", required=False, help_text="For late work."),
        }

    def clean_who(self) -> str:
        who: str = self.cleaned_data["who"]
        kind, _, pk = who.partition("-")
        setattr(self.instance, f"{kind}_id", int(pk))
        return who


def _told_apart(name: str, email: str) -> str:
    return f"{name} ({email})" if email and email != name else name


class CopyForm(forms.Form):
    title = forms.CharField(label="Name of the new course", max_length=200)
    first_due = forms.DateField(
        label="The first assignment is due on",
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(clock.YEARS[0], 1, 1)), MaxValueValidator(date(clock.YEARS[-1], 1, 1))],
    )

    def __init__(self, data: QueryDict | None, course: Course) -> None:
        super().__init__(data)
        if day := new_term.first_due_day(course):
            self.fields[
                "first_due"
            ].help_text = (
                f"It was {day:%A} {day.day} {day:%B %Y}. Every date moves by as many days, and keeps its time of day."
            )
        else:
            del self.fields["first_due"]
