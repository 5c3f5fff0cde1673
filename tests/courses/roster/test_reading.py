import io
import json
import tracemalloc
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from config.cli import app
from courses.roster.entries import RosterError
from courses.roster.reading import read_roster
from tests.courses.roster.steps import class_of
from tests.live_site import PROJECT, Site

SAMPLES = PROJECT / "tests/rosters"
ZOE = ("Zoë Sample", "zoe@example.edu", "00417")


def people(data, **options):
    reading = read_roster(data if isinstance(data, bytes) else data.encode(), **options)
    return [(entry.name, entry.email, entry.student_id) for entry in reading.entries]


def problems(text):
    return [str(problem) for problem in read_roster(text.encode()).problems]


def saved(workbook):
    workbook.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.csv")), ids=lambda path: path.stem)
def test_the_command_prints_each_sample_as_expected(sample):
    done = CliRunner().invoke(app, ["roster", str(sample), "--json"])

    assert json.loads(done.stdout) == json.loads(sample.with_suffix(".json").read_text())
    assert "Line" not in done.stderr


def test_the_command_needs_no_database(tmp_path):
    done = Site(tmp_path).run("roster", SAMPLES / "plain.csv")

    assert "zoe@example.edu" in done.stdout
    assert not (tmp_path / "data").exists()


def test_the_command_takes_an_encoding_and_columns(tmp_path):
    (file := tmp_path / "roster.csv").write_bytes("Navn;Nr\nZoë Sample;00417".encode("cp1252"))

    def run(*options):
        return CliRunner().invoke(app, ["roster", str(file), "--json", *options])

    assert (run().exit_code, "Line 2 is not UTF-8" in run().stderr) == (2, True)
    assert "not read (see --column): Navn, Nr" in run("--encoding=cp1252").stderr
    assert "no column 3" in run("--encoding=cp1252", "--column=name=3").stderr
    done = run("--encoding=cp1252", "--column=name=1", "--column=student_id=2")
    assert json.loads(done.stdout) == [{"name": "Zoë Sample", "email": None, "student_id": "00417", "section": None}]


@pytest.mark.parametrize(
    "text",
    [
        "sep=:\r\nname:email:id\r\nZoë Sample:zoe@example.edu:00417\r\n",
        "ID\tE-MAIL\tFull Name\r00417\tZOE@example.edu\tZoë  Sample",
        "Section,Lab A\n\nname|email|student id\nZoe\u0308 Sample|mailto:zoe@example.edu\u200b|'00417",
        'id, student_id, name, email\n1,="00417", "Zoë Sample", zoe@example.edu,,',
        "Name;Vorname;Matrikelnummer;E-Mail-Adresse\nSample;Zoë;00417;zoe@example.edu",
        "Nombre,Apellido(s),Número de ID,Dirección de correo\nZoë,Sample,00417,zoe@example.edu",
        "id,Contact,name\n00417,zoe@example.edu,Zoë Sample\nid,Contact,name",
        "id,email\n00417,Zoë Sample <zoe@example.edu>",
    ],
)
def test_a_table_is_read_however_it_was_saved(text):
    assert (people(text), problems(text)) == ([ZOE], [])


def test_a_table_without_a_header_loses_no_row():
    text = "Spring term\nZoë Sample,zoe@example.edu,00417"

    assert people(text) == [("", "zoe@example.edu", "")]
    assert people(text, chosen={"name": 0, "student_id": 2}) == [ZOE]


def test_pasted_addresses_are_read_in_any_mix():
    text = """"Sample, Zoë" <Zoe@example.edu>, b@example.edu; Muster, Jörg <j@example.edu>
    c@example.edu d@example.edu, no-at-sign, e@example.edu
    \u201cO\u2019Example\u201d <o\u2019example@example.edu>, "f@example.edu" <f@example.edu>, Cut <g@>"""

    assert [(name, email.split("@")[0]) for name, email, _ in people(text)] == [
        ("Sample, Zoë", "zoe"),
        ("", "b"),
        ("Muster, Jörg", "j"),
        *[("", letter) for letter in "cde"],
        ("O'Example", "o'example"),
        ("", "f"),
    ]
    assert problems(text) == ["Line 2: “no-at-sign” is not an email address.", "Line 3: “g@” is not an email address."]


def test_each_row_that_is_left_out_is_named_with_its_line():
    rows = ['"Zoë\nSample",zoe@example.edu,00417', "", "Again,ZOE@example.edu,", "Nobody,,", "Typo,a@b,"]
    rows += ["Sample, Second,s@example.edu,2", "Long,l@example.edu,1.23457E+11", f"{'x' * 201},x@example.edu,"]
    text = "\n".join(["name,email,id", *rows, '"Open,o@example.edu,3\nShut",p@example.edu,4'])

    assert people(text) == [ZOE]
    assert problems(text) == [
        "Line 5: the address zoe@example.edu is also on line 2.",
        "Line 6: “Nobody” has no address, student ID or login.",
        "Line 7: “a@b” is not an email address.",
        "Line 8: it has more cells than the header. Put quotes around a value with a separator.",
        "Line 9: a spreadsheet has rounded the ID to 1.23457E+11. Format it as text.",
        "Line 10: a value is over 200 characters long.",
        "Line 11: a quotation mark joins it to the lines below, which are left out too.",
    ]


def test_a_workbooks_numeric_ids_read_as_they_are_shown():
    workbook = openpyxl.Workbook()
    workbook.active.append(["Read the next sheet"])
    sheet = workbook.create_sheet("Class")
    for row in (["Spring"], [], ["Name", "Email", "ID"], [*ZOE[:2], 417], [None, None, 202600000001.0], ["Nobody"]):
        sheet.append(row)
    sheet["C4"].number_format = "00000"

    reading = read_roster(saved(workbook))

    assert people(saved(workbook)) == [ZOE, ("", "", "202600000001")]
    assert (reading.sheet, reading.problems[0].line) == ("Class", 6)


def zipped(size, declared=None):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", b" " * size)
        archive.filelist[0].file_size = declared or size
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b" \n\n", "is empty"),
        (lambda: b"x" * 1_500_001, "over 1.5 MB"),
        (lambda: b"\n" * 20_001, "over 20,000 lines"),
        (lambda: class_of(5_001).encode(), "over 5,000 people"),
        (lambda: b'name,email\nA,a@example.edu\n"B,b@example.edu\nC,c@example.edu', "Line 3 opens a quotation mark"),
        (lambda: "name,email".encode("utf-16-le"), "not UTF-8"),
        (lambda: b"\xd0\xcf\x11\xe0", "old Excel file"),
        (lambda: zipped(20_000_001), "unpacks to over 20 MB"),
        (lambda: zipped(1), "not a readable XLSX"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(make, reason):
    with pytest.raises(RosterError, match=reason):
        read_roster(make())


def test_a_workbook_that_lies_about_its_size_is_not_inflated():
    bomb = zipped(30_000_000, declared=100)
    tracemalloc.start()
    try:
        with pytest.raises(RosterError, match="not a readable XLSX"):
            read_roster(bomb)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@settings(deadline=None)
@given(st.lists(st.sampled_from(["name", "email", "a@example.edu", "b@example.edu", "7", *',;\t\n"<> @'])))
def test_any_text_gives_distinct_sound_entries_or_a_reason(pieces):
    try:
        entries = read_roster("".join(pieces).encode()).entries
    except RosterError:
        return
    addresses = [entry.email for entry in entries if entry.email]
    assert len(addresses) == len(set(addresses))
    assert not any(entry.fault for entry in entries)
