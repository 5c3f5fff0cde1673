"""Whatever is uploaded as a roster or a course, it gives a result or a reason."""

import io
from contextlib import suppress
from functools import cache
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from courses.authoring import archives
from courses.course_folder import CourseFolderError
from courses.roster.entries import RosterError
from courses.roster.reading import read_roster
from tests.capped import fuzzing
from tests.mutations import chances, damaged_text

ROWS = [["Name", "Email", "ID", "Section"], ["Doe, A", "a@example.edu", 7, "B"], ["B", "b@example.edu", 1.5e20, ""]]
TEXTS = [
    'sep=;\nName;Email;ID\n"Doe, A";a@example.edu;7\n',
    "Student,ID,SIS Login ID,Section\n  Points Possible,,,\nA,1,a@example.edu,B\n",
    'A <a@example.edu>, "Doe, B" <b@example.edu>\nc@example.edu',
]
COURSE = {
    "unit/one/exercise.yaml": "kind: predict-output\ntitle: One\ntopic: a\n",
    "unit/one/main.js": "console.log(1)",
}


@cache
def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ROWS:
        book.active.append(row)
    book.save(file)
    with ZipFile(file) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist() if name != "docProps/core.xml"}


def damaged_zip(files, chance):
    name = chance.choice(sorted(files))
    match chance.randrange(3):
        case 0:
            return archives.pack({**files, name: damaged_text(files[name], chance).encode(errors="replace")})
        case 1:
            return archives.pack({**files, damaged_text(name, chance).encode(errors="replace").decode(): "a"})
    return damaged_text(archives.pack(files), chance)


def check_roster(data, encoding="utf-8-sig"):
    with suppress(RosterError):
        entries = read_roster(data, encoding).entries
        assert not any(entry.fault for entry in entries)
        assert "\\x00" not in repr(entries)  # no database stores it
        assert "\\ud800" not in repr(entries)


@fuzzing(300)
@given(st.sampled_from(TEXTS), st.sampled_from(["utf-8-sig", "utf-16", "cp1252", "utf-7", "idna", "hex"]), chances)
def test_a_damaged_roster_is_read_or_refused(text, encoding, chance):
    written = encoding if encoding.startswith("utf") else "utf-8"
    check_roster(damaged_text(text, chance).encode(written, "surrogatepass"), encoding)


def test_a_roster_with_half_a_character_is_refused():
    with pytest.raises(RosterError, match="not utf-7 text"):
        read_roster("Email\n\ud800@example.edu".encode("utf-7"), "utf-7")


@fuzzing(100)
@given(chances)
def test_a_damaged_workbook_is_read_or_refused(chance):
    check_roster(damaged_zip(workbook(), chance))


@fuzzing(300)
@given(chances)
def test_a_damaged_zip_is_unpacked_or_refused(chance):
    with suppress(CourseFolderError), archives.unpacked(damaged_zip(COURSE, chance)) as folder:
        assert all(path.resolve().is_relative_to(folder.resolve()) for path in folder.rglob("*"))
