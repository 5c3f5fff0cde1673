"""The simple form: another way to edit an exercise's folder. It changes only what the author changes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from courses.authoring import manifest
from courses.authoring.controls import Bound, Control, Posted, Unfit, plain, posted_text
from courses.authoring.kind_forms import EXTRAS, HEADING, KIND, KIND_FORMS
from grader.fields import Setting
from grader.instance import EXPLANATION, PROMPT
from grader.kinds import KINDS
from grader.layout import DEFAULT_ENTRIES, MANIFEST, SOLUTION


@dataclass(frozen=True)
class FileBox:
    name: str
    label: str
    text: str


@dataclass(frozen=True)
class SimpleForm:
    kind: str
    heading: list[Bound]
    prompt: FileBox
    programs: list[FileBox]
    own: list[Bound]  # the kind's
    extras: list[Bound]
    explanation: FileBox


def new_folder(kind: str, title: str, topic: str, program: str) -> dict[str, str]:
    form = KIND_FORMS[kind]
    files = {MANIFEST: manifest.dump({"kind": kind, "title": title, "topic": topic, **form.blank})}
    files |= {PROMPT: f"{form.prompt}\n"} if form.prompt else {}
    files |= {DEFAULT_ENTRIES[0]: f"{plain(program).rstrip()}\n"} if program.strip() else {}
    return _with_solution(files) if kind == "code" else files


def form_of(files: Mapping[str, str]) -> SimpleForm | None:
    """None if exercise.yaml is in no state for it."""
    if (fields := manifest.read_fields(files.get(MANIFEST, ""))) is None:
        return None

    def bind(controls: Iterable[Control]) -> list[Bound]:
        return [control.bind(control.key, fields.get(control.key)) for control in controls]

    def box(name: str, label: str) -> FileBox:
        return FileBox(name, label, files.get(name, ""))

    kind = str(fields.get("kind", ""))
    programs = [box(name, label) for name, label in _programs(files, fields).items()]
    try:
        heading = bind(HEADING if "parts" in fields else (*HEADING, KIND))
        own, extras = bind(KIND_FORMS[kind].controls if kind in KIND_FORMS else ()), bind(EXTRAS)
    except Unfit:
        return None
    return SimpleForm(kind, heading, box(PROMPT, "Prompt"), programs, own, extras, box(EXPLANATION, "Explanation"))


def edited(files: Mapping[str, str], posted: Posted) -> dict[str, str]:
    """The folder, once the form that was made of it has been posted. Whatever was not posted stays as it is."""
    result = dict(files)
    if not (form := form_of(files)):
        return result
    for box in (form.prompt, *form.programs, form.explanation):
        if f"file:{box.name}" in posted and (text := posted_text(posted, f"file:{box.name}")) != box.text:
            result[box.name] = text
            if not text.strip():
                del result[box.name]
    changes: dict[str, Any] = {}
    for bound in (*form.heading, *form.own, *form.extras):
        value = bound.control.read(bound.name, posted)
        if value != bound.control.read(bound.name, Posted(dict(bound.posted()))):
            changes[bound.name] = value
    if (kind := changes.get("kind")) in KIND_FORMS:
        stale = KINDS[form.kind].model_fields.keys() - Setting.model_fields.keys() if form.kind in KINDS else set()
        changes |= dict.fromkeys(stale - {"kind"}) | dict(KIND_FORMS[kind].blank)
    result[MANIFEST] = manifest.with_fields(files[MANIFEST], changes)
    return _with_solution(result) if kind == "code" else result


def folder_from(posted: Posted) -> dict[str, str]:
    """What the page of files has posted. A file with no name of its own is given one, so its text is kept."""
    files: dict[str, str] = {}
    for given, text in zip(posted.getlist("name"), posted.getlist("text"), strict=False):
        name = plain(given).strip() or "untitled"
        while name in files:
            name += ".copy"
        files[name] = plain(text)
    return files


def _programs(files: Mapping[str, str], fields: Mapping[str, Any]) -> dict[str, str]:
    """The files that the form shows, with their labels."""
    if str(fields.get("generated")).lower() == "true":
        return {}
    entry = str(fields.get("entry") or next((name for name in DEFAULT_ENTRIES if name in files), DEFAULT_ENTRIES[0]))
    if fields.get("kind") != "code":
        form = KIND_FORMS.get(str(fields.get("kind")))
        return {entry: "Program, if any" if form and not form.needs_program else "Program"}
    solved = [name.removeprefix(f"{SOLUTION}/") for name in sorted(files) if name.startswith(f"{SOLUTION}/")]
    starters = [name for name in solved if name in files] or [entry]
    return {path: label for name in starters for path, label in ((name, "Starter"), (f"{SOLUTION}/{name}", "Solution"))}


def _with_solution(files: dict[str, str]) -> dict[str, str]:
    """A solution starts as a copy of the starter."""
    names = _programs(files, manifest.read_fields(files[MANIFEST]) or {})
    return {f"{SOLUTION}/{name}": files[name] for name in names if name in files and "/" not in name} | files
