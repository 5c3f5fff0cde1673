"""The exercises of a course and of the built-in library, as an author lists and searches them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from django.db.models import Max

from courses.authoring.manifest import read_fields
from courses.folders import BUILT_IN_FOLDER
from courses.lessons.units import read_library
from courses.models import Course, ExerciseVersion, Revision
from grader.fields import Variation
from grader.layout import MANIFEST

_NAMES = ("title", "topic", "kind", "difficulty")


@dataclass(frozen=True)
class Card:
    """What can be told of a folder, even of an unsound one."""

    slug: str
    unit: str
    files: Mapping[str, str]
    title: str
    topic: str
    kind: str
    difficulty: str
    #: The number of the newest version, or 0; whether students are given it; whether the draft differs from it.
    version: int = 0
    offered: bool = False
    changed: bool = False


@dataclass(frozen=True)
class Query:
    words: str = ""
    topic: str = ""
    difficulty: str = ""


def card_of(slug: str, unit: str, files: Mapping[str, str]) -> Card:
    title, topic, kind, difficulty = _heading(files.get(MANIFEST, ""))
    return Card(slug, unit, files, title or slug, topic, kind, difficulty)


def of_course(course: Course) -> list[Card]:
    """Each as its draft stands."""
    drafts, versions = newest(course)
    cards = []
    for exercise in course.exercises.all():
        draft, version = drafts.get(exercise.pk), versions.get(exercise.pk)
        card = card_of(exercise.slug, exercise.unit, draft.files if draft else version.files if version else {})
        number, offered = version.number if version else 0, exercise.current_id is not None
        cards.append(replace(card, version=number, offered=offered, changed=draft is not None))
    return cards


def newest(course: Course) -> tuple[dict[int, Revision], dict[int, ExerciseVersion]]:
    """By exercise: the drafts that hold unpublished changes, and the newest versions."""
    published = ExerciseVersion.objects.filter(exercise__course=course)
    last = published.values("exercise").annotate(last=Max("pk")).values("last")
    versions = {version.exercise_id: version for version in published.filter(pk__in=last)}
    saved = Revision.objects.filter(exercise__course=course, refused=False).defer("findings")
    drafts = {}
    for draft in saved.filter(pk__in=saved.values("exercise").annotate(last=Max("pk")).values("last")):
        version = versions.get(draft.exercise_id)
        if version is None or (draft.version_id == version.pk and draft.files != version.files):
            drafts[draft.exercise_id] = draft
    return drafts, versions


@cache
def library() -> Mapping[str, Card]:
    entries = read_library(BUILT_IN_FOLDER)
    return {entry.slug: card_of(entry.slug, entry.unit, entry.content.files) for entry in entries if entry.content}


def search(cards: Iterable[Card], query: Query) -> list[Card]:
    """Those that hold every one of the words, in any of their files and in any case."""
    words = query.words.casefold().split()

    def matches(card: Card) -> bool:
        text = "\n".join([card.slug, card.unit, card.title, *card.files.values()]).casefold() if words else ""
        filtered = query.topic in ("", card.topic) and query.difficulty in ("", card.difficulty)
        return filtered and all(word in text for word in words)

    return list(filter(matches, cards))


@lru_cache(maxsize=2048)
def _heading(manifest: str) -> tuple[str, ...]:
    fields = read_fields(manifest) or {}
    defaults = {"kind": "parts" if "parts" in fields else "", "difficulty": str(Variation().difficulty)}
    return tuple(value if isinstance(value := (defaults | fields).get(name), str) else "" for name in _NAMES)
