"""The gradebook as the rows of a CSV file, in each of the forms that it is exported in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from courses.gradebook.grades import Grade, Gradebook
from courses.models import Enrolment

Rows = Iterator[Sequence[object]]


@dataclass(frozen=True)
class Export:
    label: str
    advice: str
    rows: Callable[[Gradebook], Rows]
    #: Whether the other system could match this student. One that it could not is left out.
    knows: Callable[[Enrolment], bool] = lambda _: True
    needs: str = ""


def _plain(book: Gradebook) -> Rows:
    titles = (f"{terms.assignment.title} (out of {terms.points:g})" for terms in book.columns)
    yield "Name", "Email", "Student ID", "Section", *titles, "Total (%)"
    for row in book.rows:
        person, total = row.person, "" if row.total is None else round(row.total * 100, 2)
        points = (_points(grade, excused="Excused") for grade in row.grades)
        yield person.display_name, person.email, person.student_id, _section(person), *points, total


def _canvas(book: Gradebook) -> Rows:
    yield "Student", "ID", "SIS User ID", "SIS Login ID", "Section", *_titles(book)
    yield "Points Possible", "", "", "", "", *(terms.points for terms in book.columns)
    for row in book.rows:
        person = row.person
        identity = person.display_name, person.canvas_id, person.student_id, person.login_id or person.email
        yield *identity, _section(person), *(_points(grade, excused="EX") for grade in row.grades)


def _moodle(book: Gradebook) -> Rows:
    """Moodle's import cannot excuse anyone, so that is no grade."""
    yield "Email address", *_titles(book)
    for row in book.rows:
        yield row.person.email, *(_points(grade, excused="") for grade in row.grades)


def _titles(book: Gradebook) -> list[str]:
    return [terms.assignment.title for terms in book.columns]


def _section(person: Enrolment) -> str:
    return person.section.name if person.section else ""


def _points(grade: Grade, excused: str) -> float | str:
    if grade.terms.is_excused:
        return excused
    return "" if grade.points is None else grade.points


EXPORTS = {
    "plain": Export("Plain CSV", "For a spreadsheet, with each student’s total.", _plain),
    "canvas": Export(
        "For Canvas",
        "Import it in Canvas’s gradebook, which matches students by the IDs from its own roster.",
        _canvas,
        lambda person: bool(person.canvas_id or person.student_id or person.login_id or person.email),
        "an ID, login or address",
    ),
    "moodle": Export(
        "For Moodle",
        "Moodle matches by address, and refuses the whole file if it does not know one. Excused is no grade.",
        _moodle,
        lambda person: bool(person.email),
        "an email address",
    ),
}
