import io
from datetime import timedelta
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from courses.authoring import archives, drafting, exporting, importing
from courses.course_folder import CourseFolderError
from courses.gradebook import overriding
from courses.models import AssignedExercise, Assignment, Course, CourseImport, Override
from tests.authoring_samples import OF_EACH_KIND
from tests.courses.authoring.forms import ROOT
from tests.courses.samples import CODE, PREDICTION, write_folder

#: What points at an assignment and is left out of an export on purpose, because it is about students.
STUDENTS_OWN = {"variants", "extensions", "sittings", "wrong_codes", "overrides", "regrades"}


def zipped(files, method=ZIP_DEFLATED):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def row(model, but):
    return {
        field.name: field.value_from_object(model) for field in model._meta.concrete_fields if field.name not in but
    }


def contents(course):
    """Read from the rows, not through the exporter."""
    exercises = [
        (each.slug, each.unit, each.current and each.current.files, drafting.draft_of(each).files)
        for each in course.exercises.all()
    ]
    links = {"id", "assignment", "exercise", "version"}
    assignments = [
        (row(each, {"id", "course", "access_code"}), [(a.exercise.slug, a.version.files, row(a, links)) for a in rows])
        for each in course.assignments.all()
        for rows in [each.assigned.all()]
    ]
    return course.title, course.time_zone, exercises, assignments


def command(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


@pytest.fixture
def term(school, assign, predict):
    """A course with something of everything."""
    Course.objects.filter(slug="js").update(title="No: a “course”", time_zone="Asia/Tokyo")
    drafting.move(school.add_exercise("2-quizzes", OF_EACH_KIND["quiz"] | {"prompt.md": "Größe 🙂"}), "10-extras", 1)
    drafting.retire(school.add_exercise("old", OF_EACH_KIND["pairs"]))
    drafting.create(school.course, "unfinished", "drafts", {"exercise.yaml": "kind: [", "../x": ""}, school.instructor)
    drafting.save(drafting.draft_of(school.code), CODE | {"prompt.md": "Not published"}, school.instructor)
    drafting.move(school.code, "first-steps", 1)
    assigned = assign(title="Week 1: 1.10")
    assigned.assignment.assigned.create(exercise=school.code, position=2, weight=0)
    exam = assign(school.code, attempts=None, title="True").assignment
    exam.opens_at, exam.closes_at, exam.is_exam = exam.due_at - timedelta(hours=2), exam.due_at, True
    exam.late_penalty, exam.counts, exam.draw, exam.time_limit, exam.show_solutions = 10, "last", 1, 45, "never"
    exam.save()
    predict(assigned=assigned)
    return Course.objects.get(slug="js")


@pytest.mark.parametrize("name", ["folder", "course.zip"])
def test_a_course_comes_back_from_its_export_without_loss(name, term, tmp_path):
    command("export_course", "js", tmp_path / name)

    command("import_course", "copy", tmp_path / name, "--create", "instructor")

    copy = Course.objects.get(slug="copy")
    assert contents(copy) == contents(term)
    assert exporting.course_files(copy) == exporting.course_files(term)
    assert command("import_course", "js", tmp_path / name) == "The course has all of this already.\n"


def test_nothing_of_an_assignment_is_left_out_of_the_export_unnoticed():
    """Plain settings travel by themselves. A new link needs code in outline.py, or a place in STUDENTS_OWN."""
    links = {
        field.name
        for model in (Assignment, AssignedExercise)
        for field in model._meta.get_fields()
        if field.is_relation
    }

    assert links - STUDENTS_OWN == {"course", "assigned", "assignment", "exercise", "version"}


def test_an_export_says_nothing_of_people_and_overwrites_nothing(term, tmp_path):
    text = str(exporting.course_files(term))
    (tmp_path / "notes.txt").write_text("Mine")

    assert not [each for each in term.assignments.all() if each.access_code in text]
    assert not [name for name in ("student", "classmate", "instructor", "sync\\ntick") if name in text]
    with pytest.raises(CommandError, match="is in the way"):
        command("export_course", "js", tmp_path)


def test_an_upload_changes_nothing_until_it_is_confirmed(term, school, teacher, signed_in, work):
    archive = b"".join(teacher.get(f"{ROOT}export/").streaming_content)
    other, colleague = Course.objects.get(slug="other"), signed_in(school.outsider)
    url = colleague.post("/courses/other/authoring/import/", {"archive": SimpleUploadedFile("js.zip", archive)}).url
    colleague.post(url)  # too soon to count
    work()

    assert "Add order to first-steps." in colleague.get(url).text
    assert not other.exercises.exists()

    colleague.post(url)
    work()
    assert "Imported" in colleague.get(url).text
    assert contents(other)[2:] == contents(term)[2:]
    assert not CourseImport.objects.get().archive


def test_a_bad_import_changes_nothing_and_lists_every_problem(term, teacher, work):
    outline = """assignments:
  - {slug: fine, title: Fine, due_at: 2030-01-01T00:00Z, exercises: [{exercise: silent}, {exercise: broken}]}
  - slug: bad
    due_at: 2030-01-01 12:00
    attempt_limit: 0
    colour: red
    exercises: [{exercise: missing}, {exercise: order, weight: heavy}]
  - {slug: week-1-110, title: Emptied, due_at: 2030-01-01T00:00Z}
  - {slug: late, title: Late, due_at: 2030-01-01T00:00Z, late_penalty: 5}
retired: [defer, nowhere]
"""
    files = {"course.yaml": outline, **under("a/order", PREDICTION | {"prompt.md": "Fine."}), **under("a/defer", CODE)}
    files |= under("a/broken", {"exercise.yaml": "kind: riddle\ntitle: T\ntopic: t"})
    files |= under("a/silent", PREDICTION | {"main.js": ""}) | under("b/order", PREDICTION)
    files |= under("b/latin", PREDICTION | {"prompt.md": b"caf\xe9"}) | {"b/draft/.draft.json": "[]"}
    before = contents(term)

    url = teacher.post(f"{ROOT}import/", {"archive": SimpleUploadedFile("js.zip", zipped(files))}).url
    work()
    teacher.post(url)
    work()

    page = teacher.get(url).text
    for problem in [
        "a/broken: exercise.yaml:1: kind: Expected one of",
        "a/silent: main.js: It prints nothing",
        "b/order: another exercise is named order",
        "b/latin: prompt.md: This is not UTF-8",
        "b/draft: .draft.json: Expected",
        "course.yaml:3: assignments[1].title: This field is required",
        "course.yaml:4: assignments[1].due_at: Give the offset",
        "course.yaml:5: assignments[1].attempt_limit: Ensure",
        "course.yaml:6: assignments[1].colour: Unknown field",
        "course.yaml:7: assignments[1].exercises[0].exercise: The course has no such",
        "course.yaml:7: assignments[1].exercises[1].weight",
        "course.yaml:8: assignments[2]: Students have begun “Tick or sync”",
        "course.yaml:9: assignments[3].late_penalty: A late penalty needs",
        "course.yaml:10: retired[1]: There is no folder",
        "defer is in an assignment",
    ]:
        assert problem in page
    assert "assignments[0]" not in page
    assert contents(term) == before


def test_an_import_updates_by_name_keeps_the_rest_and_says_what_it_changes(term, school, tmp_path):
    write_folder(tmp_path / "first-steps/defer", CODE | {"prompt.md": "Imported"})
    outline = exporting.course_files(term)["course.yaml"].replace("attempt_limit: 2", "attempt_limit: 5")
    (tmp_path / "course.yaml").write_text(outline.replace("retired:\n  - old\n", ""))
    before = contents(term)

    said = command("import_course", "js", tmp_path, "--dry-run")
    assert contents(term) == before
    command("import_course", "js", tmp_path)

    assert said.splitlines()[:-1] == [
        "Change defer: publish version 2, replace its draft.",
        "Change the assignment week-1-110: attempt_limit.",
    ]
    assert [each[0] for each in contents(term)[2]] == [each[0] for each in before[2]]
    assert term.assignments.get(slug="week-1-110").attempt_limit == 5
    assert school.code.revisions.filter(files__icontains="Not published").exists()


@pytest.mark.parametrize(
    ("settings", "problem"),
    [
        ("exercises: [{exercise: defer}]", "Staff have set scores"),
        ("draw: 1, exercises: [{exercise: order}]", "the number drawn cannot change"),
        ("draw: 2, exercises: [{exercise: order}]", "2 exercises cannot be drawn from 1"),
        ("draw: 1, exercises: [{exercise: order}, {exercise: defer, weight: 2}]", "the same points"),
    ],
)
def test_an_import_is_held_to_the_rules_of_the_assignments_form(school, assign, predict, tmp_path, settings, problem):
    assigned = assign()
    overriding.override(assigned, school.classmate, Override.Action.SCORE, school.instructor, "On paper", 1)
    if "cannot change" in problem:
        predict(assigned=assigned)
    outline = f"assignments: [{{slug: week-1, title: Week 1, due_at: 2030-01-01T00:00Z, {settings}}}]"
    (tmp_path / "course.yaml").write_text(outline)

    with pytest.raises(CommandError, match=problem):
        command("import_course", "js", tmp_path)

    assert Override.objects.get().assignment.draw is None


def test_a_failed_import_does_not_make_the_course(school, tmp_path):
    with pytest.raises(CommandError, match=r"There is no exercise\.yaml"):
        command("import_course", "new", tmp_path, "--create", "instructor")

    assert not Course.objects.filter(slug="new").exists()


def read(files):
    with archives.unpacked(zipped(files)) as root:
        bundle = importing.read_bundle(root)
    return [(each.slug, each.unit, each.content) for each in bundle.entries], bundle.outline, bundle.problems


PLAIN = {"course.yaml": "title: Größe\n"} | under("basics/2-defer", CODE) | under("basics/10-order", PREDICTION)
LITTER = {"__MACOSX/basics/._exercise.yaml": b"\0\xff", "basics/2-defer/Thumbs.db": b"\xff", "basics/": ""}


@pytest.mark.parametrize(
    "files",
    [
        under("Downloads/My course", PLAIN),
        PLAIN | LITTER | {"basics/2-defer/solution/.DS_Store": b"\xff", "README.md": "Hello"},
        {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in PLAIN.items()},
        {name.replace("/", "\\"): text for name, text in PLAIN.items()},
        dict(reversed(under(".", PLAIN).items())),
    ],
    ids=["wrapped", "litter", "notepad", "powershell", "dotted"],
)
def test_zips_as_people_make_them_read_the_same(files):
    assert read(files) == read(PLAIN)
    assert [each[0] for each in read(files)[0]] == ["defer", "order"]


def test_one_exercise_with_no_folders_is_named_from_its_fields():
    assert read(PREDICTION)[0][0][:2] == ("tick-or-sync", "queues")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"PK not a zip", "not a zip file"),
        (lambda: zipped(PLAIN)[:-30], "damaged"),
        (lambda: bytes(11 << 20), "at most 10 MB"),
        (lambda: zipped({"big": bytes(41 << 20)}), "unpack to at most 40 MB"),
        (lambda: zipped({str(number): "" for number in range(5001)}), "at most 5,000 files"),
        (lambda: zipped({"a/" * 12 + "b": ""}), "at most 12 deep"),
        (lambda: zipped({"a/../b": ""}), "not a file name inside"),
        (lambda: zipped({"a": "", "a/b": ""}), "has this name"),
        (lambda: zipped(PLAIN, ZIP_BZIP2), "ordinary compression"),
    ],
)
def test_a_zip_beyond_the_limits_is_refused_with_the_reason(make, reason):
    with pytest.raises(CourseFolderError, match=reason), archives.unpacked(make()):
        pass
