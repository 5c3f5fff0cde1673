"""Finds a table's header, and which column holds what."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile

from courses.roster.entries import is_address, tidy
from courses.roster.tables import Row, Table

FIELDS = {
    "name": "Full name",
    "first_name": "First name",
    "last_name": "Last name",
    "email": "Email address",
    "student_id": "Student ID",
    "section": "Section",
    "login_id": "Login",
    "canvas_id": "Canvas ID",
}
#: Without case, accents, spaces or punctuation. Of two columns for one field, the one named first here is taken.
_HEADERS = {
    "name": "fullname studentname name student displayname vollstandigername nomcomplet nom nombre nome naam 姓名 氏名",
    "first_name": "firstname givenname forename first vorname prenom voornaam 名",
    "last_name": "lastname surname familyname last nachname nomdefamille apellidos apellido cognome sobrenome "
    "achternaam 姓",
    "email": "emailaddress email studentemail mail emailadresse adressedecourriel courriel adresseemail "
    "direcciondecorreo correoelectronico correo indirizzoemail enderecodeemail emailadres 电子邮件地址 邮箱",
    "student_id": "sisuserid studentid idnumber studentnumber studentno sid matriculationnumber matrikelnummer "
    "idnummer numerodidentification numerodeid 学号 id",
    "section": "section sections groups group gruppen gruppe groupes groupe grupos grupo gruppi groepen 小组",
    "login_id": "sisloginid loginid login username netid anmeldename nomdutilisateur nombredeusuario 用户名",
}
_KNOWN = {header for headers in _HEADERS.values() for header in headers.split()}
#: How many rows are looked at, for the header and for addresses.
_SAMPLE = 50


@dataclass(frozen=True)
class Layout:
    table: Table
    #: Empty if the table has none.
    header: tuple[str, ...]
    body: tuple[Row, ...]

    @property
    def known_headers(self) -> int:
        return _known(self.header)

    @property
    def width(self) -> int:
        return len(self.header) or max((len(row.cells) for row in self.body), default=0)

    @property
    def is_canvas(self) -> bool:
        return not {"sisuserid", "sisloginid"}.isdisjoint(map(_plain, self.header))

    @property
    def titles(self) -> list[str]:
        """A column with no header goes by its number."""
        header = self.header or ("",) * self.width
        return [tidy(title)[:60] or f"Column {number}" for number, title in enumerate(header, 1)]


def best_layout(tables: list[Table]) -> Layout:
    """Of a workbook's sheets, or of the ways to split a text, the one most like a roster."""

    def likeness(layout: Layout) -> tuple[int, int, int]:
        addresses = sum(is_address(cell) for row in layout.body[:_SAMPLE] for cell in row.cells)
        return layout.known_headers, addresses, layout.width

    return max(map(_layout, tables), key=likeness)


def _layout(table: Table) -> Layout:
    """The header is above the first address and holds no number. Titles above it have fewer cells."""
    above = takewhile(lambda row: "@" not in "".join(row.cells), table.rows[:_SAMPLE])
    wordy = [row for row in above if _known(row.cells) or not any(cell.isdecimal() for cell in row.cells)]
    header = max(wordy, key=lambda row: (_known(row.cells), len(row.cells)), default=None)
    if header is None:
        return Layout(table, (), table.rows)
    body = tuple(row for row in table.rows if row.line > header.line and row.cells != header.cells)
    if not _known(header.cells) and body and len(header.cells) < len(body[0].cells):  # only a title
        return Layout(table, (), body)
    return Layout(table, header.cells, body)


def recognise(layout: Layout) -> Mapping[str, int]:
    """The column of each field that a header names. Addresses are known by their look as well."""
    headers = [_plain(header) for header in layout.header]
    columns = {}
    if layout.is_canvas and "id" in headers:
        columns["canvas_id"] = headers.index("id")
    for field, known in _HEADERS.items():
        found = (headers.index(header) for header in known.split() if header in headers)
        if (column := next(found, None)) is not None and column not in columns.values():
            columns[field] = column
    # Beside a first name, "Name" and "Nom" are the last. Beside a last name, "Nombre" is the first.
    if "name" in columns and len(missing := {"first_name", "last_name"} - columns.keys()) == 1:
        columns[missing.pop()] = columns.pop("name")
    if "email" not in columns:
        cells = (cell for row in layout.body[:_SAMPLE] for cell in enumerate(row.cells[: layout.width]))
        unclaimed = (column for column, text in cells if column not in columns.values() and is_address(text))
        if (column := next(unclaimed, None)) is not None:
            columns["email"] = column
    return columns


def _known(cells: tuple[str, ...]) -> int:
    return len(_KNOWN.intersection(map(_plain, cells)))


def _plain(header: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", header[:100].casefold())))
