"""Turns a file into rows of text, each with its line number."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from courses.roster.entries import RosterError
from grader.text_files import is_text

MAX_BYTES = 1_500_000
MAX_UNPACKED_BYTES = 20_000_000
MAX_LINES = 20_000
#: Later columns are not read. A gradebook has its people in the first few.
MAX_COLUMNS = 100
MAX_SHEETS = 10
SEPARATORS = ",;\t|"
DEFAULT_ENCODING = "utf-8-sig"

_END = "\0"


@dataclass(frozen=True)
class Row:
    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    #: Without the empty ones.
    rows: tuple[Row, ...]
    sheet: str = ""
    #: Why it cannot be used, if it proves to be the right way to read the file.
    fault: str = ""


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RosterError(f"The roster is over {MAX_BYTES / 1e6} MB. Remove the columns that hold grades.")


def decode(data: bytes, encoding: str) -> str:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RosterError("This is an old Excel file, or one with a password. Save it as XLSX or CSV, without one.")
    advice = "Choose the encoding that it was saved in, or save it as “CSV UTF-8”."
    name = "UTF-8" if encoding == DEFAULT_ENCODING else encoding
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise RosterError(f"Line {line} is not {name} text. {advice}") from None
    except LookupError:
        raise RosterError(f"There is no encoding named “{encoding}”.") from None
    if not is_text(text):
        raise RosterError(f"The file is not {name} text. {advice}")
    return re.sub(r"\r\n?", "\n", text)


def splittings(text: str) -> list[Table]:
    """The text split at each separator that it may use. Excel's `sep=` line leaves only one."""
    if text.count("\n") > MAX_LINES:
        raise RosterError(f"The roster has over {MAX_LINES:,} lines.")
    if declared := re.match(r'(?i)"?sep=([^\n"])"?[,;\t ]*(?=\n)', text):
        return [_split(text[declared.end() :], declared[1])]
    return [_split(text, separator) for separator in SEPARATORS]


def _split(text: str, separator: str) -> Table:
    # An open quote takes in all that follows without complaint, so a last line shows whether the end was reached.
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return Table(_filled(rows))
            rows.append(Row(line, tuple(cells[:MAX_COLUMNS])))
            line = reader.line_num + 1
        line = rows[-1].line
    except csv.Error:  # the cell outgrew the module's limit
        pass
    return Table(_filled(rows), fault=f"Line {line} opens a quotation mark that is never closed.")


def sheets(data: bytes) -> list[Table]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that openpyxl skips
            return _read_workbook(_unpacked(data))
    except RosterError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged file causes
        raise RosterError("This is not a readable XLSX workbook. Save it again as XLSX or CSV.") from error


def _unpacked(data: bytes) -> io.BytesIO:
    """A copy with nothing compressed. openpyxl would inflate a whole part, whatever size the part declares."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as plain:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise RosterError(f"The workbook unpacks to over {MAX_UNPACKED_BYTES / 1e6:.0f} MB. Save it as CSV.")
        for member in archive.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("zipfile puts no bound on other kinds of compression")
            with archive.open(member) as part:
                plain.writestr(member.filename, part.read(member.file_size))
    return copy


def _read_workbook(file: io.BytesIO) -> list[Table]:
    import openpyxl  # slow to load, and seldom needed

    workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
    visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    if len(visible) > MAX_SHEETS:
        raise RosterError(f"The workbook has over {MAX_SHEETS} sheets. Save the roster's sheet alone.")
    return [Table(_filled(_sheet_rows(sheet)), sheet.title) for sheet in visible]


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # some programs declare a size that is wrong
    for line, cells in enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), 1):
        if line > MAX_LINES:
            raise RosterError(f"The sheet “{sheet.title}” has over {MAX_LINES:,} rows.")
        yield Row(line, tuple("" if cell.value is None else _as_shown(cell) for cell in cells))


def _as_shown(cell: Any) -> str:
    """An id kept as a number has no fraction, and has the leading zeros that its format shows."""
    if isinstance(cell.value, int | float) and cell.value == int(cell.value):
        return str(int(cell.value)).zfill(len(cell.number_format) if set(cell.number_format) == {"0"} else 0)
    return str(cell.value)


def _filled(rows: Iterable[Row]) -> tuple[Row, ...]:
    """Without empty rows, or empty cells at a row's end."""
    filled = []
    for row in rows:
        cells = [cell.strip() for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            filled.append(Row(row.line, tuple(cells)))
    return tuple(filled)
