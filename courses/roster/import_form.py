"""The import's form. The roster travels in it from preview to preview, so nothing is stored until it is imported."""

import base64
import binascii
from typing import Any

from django import forms
from django.http import QueryDict

from courses.roster import tables
from courses.roster.columns import FIELDS
from courses.roster.entries import RosterError
from courses.roster.reading import Reading, read_roster

ENCODINGS = {
    tables.DEFAULT_ENCODING: "UTF-8",
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1254": "Turkish (Windows-1254)",
    "mac-roman": "Western European (Mac Roman)",
    "utf-16": "UTF-16 (Excel’s Unicode Text)",
    "gb18030": "Simplified Chinese (GB18030)",
    "cp950": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows-949)",
}


def source(data: QueryDict, upload: Any) -> bytes:
    """The roster that was carried over, uploaded or pasted."""
    if "carried" in data:
        try:
            return base64.b64decode(str(data["carried"]).encode(), validate=True)
        except binascii.Error:
            raise RosterError("The roster was damaged on its way. Choose it again.") from None
    pasted = str(data.get("pasted", "")).encode()
    if bool(upload) == bool(pasted.strip()):
        raise RosterError("Either choose a file or paste a list.")
    tables.check_size(upload.size if upload else len(pasted))
    return upload.read() if upload else pasted


class ReadingForm(forms.Form):
    """How to read the roster. It is always shown afresh, with the choices that were in force."""

    carried = forms.CharField(widget=forms.HiddenInput)
    read_as = forms.CharField(widget=forms.HiddenInput)
    encoding = forms.ChoiceField(choices=list(ENCODINGS.items()))

    def __init__(self, roster: bytes, data: QueryDict) -> None:
        encoding = asked if (asked := str(data.get("encoding"))) in ENCODINGS else tables.DEFAULT_ENCODING
        carried = base64.b64encode(roster).decode()
        super().__init__(initial={"carried": carried, "encoding": encoding, "read_as": encoding})
        if tables.is_workbook(roster):
            del self.fields["encoding"]
        self._roster, self._encoding = roster, encoding
        # Columns that were chosen among garbled headers say nothing about the real ones.
        kept = [name for name in FIELDS if name in data] if data.get("read_as") == encoding else []
        self._chosen = {name: _column(str(data[name])) for name in kept}

    def read(self) -> Reading:
        """Also adds a menu of the roster's columns for each field."""
        reading = read_roster(self._roster, self._encoding, self._chosen)
        choices = [("", "None"), *enumerate(reading.titles)]
        for name, label in FIELDS.items() if reading.titles else ():
            column = reading.columns.get(name, "")
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False, initial=column)
        return reading


def _column(text: str) -> int | None:
    return int(text[:4]) if text.isdecimal() else None
