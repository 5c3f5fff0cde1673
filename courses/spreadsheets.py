"""CSV for spreadsheets, which would run a cell that looks like a formula."""

import csv
import re
from collections.abc import Iterable

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_FORMULA = r"\s*[=+\-@]"


def csv_download(file_name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """Text stays text. Pass a number as a number, or a negative one is guarded too."""
    response = HttpResponse("\N{BYTE ORDER MARK}", content_type="text/csv; charset=utf-8")  # Excel needs the mark
    response["Content-Disposition"] = content_disposition_header(True, file_name) or ""
    # Quotes keep a cell whole where a spreadsheet splits at semicolons.
    csv.writer(response, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_guarded, row) for row in rows)
    return response


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and re.match(_FORMULA, cell) else cell


def unguarded(cell: str) -> str:
    """The text behind our guard, or behind `="007"`, with which other programs keep leading zeros."""
    if quoted := re.fullmatch(r'="([^"]*)"', cell):
        return quoted[1]
    return re.sub(rf"^'(?={_FORMULA}|\d+$)", "", cell)
