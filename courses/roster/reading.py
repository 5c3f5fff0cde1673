"""Reads a roster: CSV, XLSX or pasted addresses. The import page and `looplab roster` both come here."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from courses.roster import addresses, tables
from courses.roster.columns import FIELDS, Layout, best_layout, recognise
from courses.roster.entries import IDENTITIES, MAX_PEOPLE, Entry, Problem, RosterError, identities, is_address, tidy
from courses.spreadsheets import unguarded

#: Canvas gives its "Student, Test" a login of 40 hexadecimal digits, in every language.
_CANVAS_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")
_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    entries: tuple[Entry, ...]
    problems: tuple[Problem, ...]
    #: The columns' titles, and which one each field was read from. A list of addresses has neither.
    titles: tuple[str, ...] = ()
    columns: Mapping[str, int] = field(default_factory=dict)
    #: Of a workbook that has several.
    sheet: str = ""

    @property
    def unread_titles(self) -> list[str]:
        return [title for column, title in enumerate(self.titles) if column not in self.columns.values()]

    @property
    def seems_incomplete(self) -> bool:
        return bool(self.unread_titles) and not any(entry.name for entry in self.entries)


def read_roster(
    data: bytes, encoding: str = tables.DEFAULT_ENCODING, chosen: Mapping[str, int | None] | None = None
) -> Reading:
    """`chosen` overrules the headers: it gives a field's column, from 0, or None to leave the field unread."""
    tables.check_size(len(data))
    text = "" if tables.is_workbook(data) else tables.decode(data, encoding)
    candidates = tables.sheets(data) if tables.is_workbook(data) else tables.splittings(text)
    if not (candidates := [table for table in candidates if table.rows or table.fault]):
        raise RosterError("The roster is empty.")
    layout = best_layout(candidates)
    if not layout.known_headers and addresses.looks_like_addresses(text):
        return _sift(addresses.read_addresses(text))
    if layout.table.fault:
        raise RosterError(layout.table.fault)
    wanted = {**recognise(layout), **(chosen or {})}
    columns = {name: column for name, column in wanted.items() if column is not None}
    if beyond := [column + 1 for column in columns.values() if column >= layout.width]:
        raise RosterError(f"There is no column {beyond[0]}: the roster has {layout.width}.")
    sheet = layout.table.sheet if len(candidates) > 1 else ""
    return replace(_sift(_read_rows(layout, columns)), titles=tuple(layout.titles), columns=columns, sheet=sheet)


def _read_rows(layout: Layout, columns: Mapping[str, int]) -> Iterator[Entry | Problem]:
    is_canvas, width = layout.is_canvas, layout.width
    in_canvas_preamble = is_canvas  # posting policies and "Points Possible"
    for row in layout.body:
        cells = {name: row.cells[column] for name, column in columns.items() if column < len(row.cells)}
        entry = _entry(row.line, cells, is_canvas)
        in_canvas_preamble = in_canvas_preamble and not identities(entry)
        if in_canvas_preamble or (is_canvas and _CANVAS_TEST_LOGIN.fullmatch(entry.login_id)):
            continue
        if len(row.cells) > width:
            yield Problem(row.line, "it has more cells than the header. Put quotes around a value with a separator.")
        elif any("\n" in cell and not set(cell).isdisjoint(tables.SEPARATORS) for cell in cells.values()):
            yield Problem(row.line, "a quotation mark joins it to the lines below, which are left out too.")
        elif _ROUNDED_NUMBER.fullmatch(entry.student_id):
            yield Problem(row.line, f"a spreadsheet has rounded the ID to {entry.student_id}. Format it as text.")
        else:
            yield entry


def _entry(line: int, cells: Mapping[str, str], is_canvas: bool) -> Entry:
    values = {name: tidy(unguarded(cells.get(name, ""))) for name in FIELDS}
    name, parts = values.pop("name"), f"{values.pop('first_name')} {values.pop('last_name')}".strip()
    if is_canvas and "," in name:  # "Last, First", or "Last, First, Jr."
        last, first, *suffixes = name.split(",")
        name = tidy(" ".join([first, last, *suffixes]))
    email = values.pop("email") or (values["login_id"] if is_address(values["login_id"]) else "")
    if named := re.fullmatch(r"([^<>@]*)<([^<>]*)>", email):
        parts, email = parts or named[1].strip('" '), named[2]
    return Entry(line, name=name or parts, email=email.lower().removeprefix("mailto:"), **values)


def _sift(found: Iterable[Entry | Problem]) -> Reading:
    entries: list[Entry] = []
    problems: list[Problem] = []
    lines: dict[tuple[str, str], int] = {}
    for item in found:
        if isinstance(item, Problem):
            problems.append(item)
        elif fault := item.fault:
            problems.append(Problem(item.line, fault))
        elif repeat := next((key for key in identities(item) if key in lines), None):
            kind, value = IDENTITIES[repeat[0]], getattr(item, repeat[0])
            problems.append(Problem(item.line, f"the {kind} {value} is also on line {lines[repeat]}."))
        else:
            entries.append(item)
            lines |= dict.fromkeys(identities(item), item.line)
        if max(len(entries), len(problems)) > MAX_PEOPLE:
            raise RosterError(f"The roster lists over {MAX_PEOPLE:,} people, which is the most for one course.")
    return Reading(tuple(entries), tuple(problems))
