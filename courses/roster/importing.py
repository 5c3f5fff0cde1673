"""Compares a roster with a course, and brings the course in line. Only this course's people are ever looked at."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db import transaction
from django.db.models import QuerySet

from courses.models import Course, Enrolment, Role, Section
from courses.roster import invitations, membership
from courses.roster.columns import FIELDS
from courses.roster.entries import IDENTITIES, Entry, Problem, RosterError, identities
from courses.roster.reading import Reading

_DETAILS = ("name", *IDENTITIES)


@dataclass(frozen=True)
class Change:
    field: str
    old: str
    new: str

    @property
    def label(self) -> str:
        return FIELDS[self.field]


@dataclass(frozen=True)
class Match:
    entry: Entry
    enrolment: Enrolment
    changes: tuple[Change, ...]


@dataclass
class Plan:
    problems: list[Problem]
    joining: list[Entry] = field(default_factory=list)
    #: Those with a new detail, and the dropped who come back.
    changing: list[Match] = field(default_factory=list)
    unchanged: int = 0
    #: The course's students whom the roster does not list.
    absent: list[Enrolment] = field(default_factory=list)

    @property
    def fingerprint(self) -> str:
        changing = [(match.enrolment.pk, match.enrolment.dropped_at, match.changes) for match in self.changing]
        return hashlib.sha256(repr((self.joining, changing, [each.pk for each in self.absent])).encode()).hexdigest()


def make_plan(course: Course, reading: Reading) -> Plan:
    people = list(membership.everyone(course))
    known = {key: person for person in people for key in identities(person)}
    plan = Plan(list(reading.problems))
    listed: dict[Enrolment, int] = {}
    for entry in reading.entries:
        found = list(dict.fromkeys(known[key] for key in identities(entry) if key in known))
        if not found:
            plan.joining.append(entry)
        elif doubt := _doubt(found, listed):
            plan.problems.append(Problem(entry.line, doubt))
        elif (changes := _changes(found[0], entry)) or found[0].dropped_at:
            plan.changing.append(Match(entry, found[0], changes))
        else:
            plan.unchanged += 1
        for person in found:
            listed.setdefault(person, entry.line)
    plan.absent = [each for each in people if not (each in listed or each.is_staff or each.dropped_at)]
    plan.problems.sort(key=lambda problem: problem.line)
    return plan


def _doubt(found: list[Enrolment], listed: dict[Enrolment, int]) -> str | None:
    first, *others = found
    if others:
        return f"it matches both {first.display_name} and {others[0].display_name}."
    if first.is_staff:
        return f"{first.display_name} is in the course as staff."
    if first in listed:
        return f"it matches {first.display_name}, as line {listed[first]} does."
    return None


def _changes(enrolment: Enrolment, entry: Entry) -> tuple[Change, ...]:
    """An empty cell takes nothing away."""
    old = {name: str(getattr(enrolment, name) or "") for name in (*_DETAILS, "section")}
    return tuple(Change(name, old[name], new) for name in old if (new := getattr(entry, name)) and new != old[name])


@transaction.atomic
def carry_out(course: Course, reading: Reading, previewed: str, *, drop_absent: bool) -> Plan:
    """Does what the preview with that fingerprint showed, or nothing."""
    course.lock()
    plan = make_plan(course, reading)
    if plan.fingerprint != previewed:
        raise RosterError("The columns or the class have changed since the preview. Check this one and import again.")
    sections = _sections(course, [*plan.joining, *(match.entry for match in plan.changing)])
    invitations.invite(course, [_enrolment(Enrolment(role=Role.STUDENT), each, sections) for each in plan.joining])
    _update(plan.changing, sections)
    if drop_absent:
        membership.drop_students(_among(plan.absent))
    return plan


def _sections(course: Course, entries: list[Entry]) -> dict[str, Section]:
    names = {entry.section for entry in entries if entry.section}
    Section.objects.bulk_create([Section(course=course, name=name) for name in names], ignore_conflicts=True)
    return {section.name: section for section in course.sections.all()}


def _enrolment(enrolment: Enrolment, entry: Entry, sections: dict[str, Section]) -> Enrolment:
    for name in _DETAILS:
        setattr(enrolment, name, getattr(entry, name) or getattr(enrolment, name))
    enrolment.section = sections.get(entry.section, enrolment.section)
    enrolment.dropped_at = None
    return enrolment


def _update(matches: list[Match], sections: dict[str, Section]) -> None:
    readdressed = [match.enrolment for match in matches if any(each.field == "email" for each in match.changes)]
    invitations.withdraw(_among(readdressed))
    # An upsert, because bulk_update builds a CASE for each cell and takes seconds over a large class.
    Enrolment.with_dropped.bulk_create(
        [_enrolment(match.enrolment, match.entry, sections) for match in matches],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[*_DETAILS, "section", "dropped_at"],
    )


def _among(enrolments: Iterable[Enrolment]) -> QuerySet[Enrolment]:
    return Enrolment.with_dropped.filter(pk__in=[each.pk for each in enrolments])
