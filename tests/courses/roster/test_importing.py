import csv
import io

from django.db import connection
from django.test.utils import CaptureQueriesContext

from courses.models import Enrolment, User
from courses.passwords import Argon2idHasher
from tests.courses.roster.steps import ROSTER, class_of, confirm, import_roster, preview, resend
from tests.live_site import PROJECT

CANVAS = (PROJECT / "tests/rosters/canvas-gradebook.csv").read_bytes()


def test_a_preview_changes_nothing_and_the_import_keeps_canvass_ids(school, teacher):
    page = preview(teacher, CANVAS)
    assert "2 to add" in page.text
    assert (User.objects.count(), school.course.sections.count()) == (4, 0)

    confirm(teacher, page)

    kept = school.course.enrolments.values_list("canvas_id", "student_id", "login_id", "section__name")
    assert kept.get(name="Zoë Sample") == ("5501", "00417", "zoe@example.edu", "Lab A")


def test_a_second_import_shows_who_joins_changes_and_drops(school, teacher):
    import_roster(teacher, CANVAS)
    second = "email,student id,section\nzoe.new@example.edu,00417,Lab C\nthird@example.edu,,"

    page = preview(teacher, second)

    assert "Section: Lab A → Lab C" in page.text
    assert [entry.email for entry in page.context["plan"].joining] == ["third@example.edu"]
    assert {each.display_name for each in page.context["plan"].absent} == {"Second O'Example", "student", "classmate"}
    confirm(teacher, page)
    assert school.course.enrolments.count() == 6
    import_roster(teacher, second, drop="on")
    assert {each.display_name for each in school.course.enrolments.all()} == {
        "Zoë Sample",
        "third@example.edu",
        "instructor",
    }


def test_a_dropped_student_loses_access_and_comes_back_to_their_work(school, teacher, student, predict):
    school.student.enrolments.update(email="s@example.edu")
    work = predict().get_absolute_url()

    import_roster(teacher, "other@example.edu", drop="on")
    assert [student.get(url).status_code for url in (work, "/courses/js/")] == [404, 404]
    assert teacher.get(work).status_code == 200

    import_roster(teacher, "s@example.edu")
    assert student.get(work).status_code == 200


def test_a_row_that_could_be_two_people_or_is_staff_is_left_out(school, teacher):
    import_roster(teacher, class_of(3))
    school.instructor.enrolments.update(email="teacher@example.edu")

    page = preview(teacher, "email,id\ns0@example.edu,00001\nteacher@example.edu,\ns2@example.edu,\n,00002")

    assert list(map(str, page.context["plan"].problems)) == [
        "Line 2: it matches both Sample 1 and Sample 0.",
        "Line 3: teacher@example.edu is in the course as staff.",
        "Line 5: it matches Sample 2, as line 4 does.",
    ]
    assert not any(each.name for each in page.context["plan"].absent)


def test_only_what_was_previewed_is_imported_and_only_once(school, teacher):
    page = preview(teacher, CANVAS)

    assert "changed since the preview" in confirm(teacher, page, section="").text
    confirm(teacher, page)
    assert "changed since the preview" in confirm(teacher, page).text
    assert school.course.enrolments.count() == 5


def test_the_instructor_picks_the_encoding_and_the_columns(school, teacher):
    page = preview(teacher, "Navn;Nr\nZoë Sample;00417".encode("cp1252"))
    assert "Line 2 is not UTF-8" in page.text

    page = resend(teacher, page, encoding="cp1252")
    assert "No student was found" in page.text
    confirm(teacher, resend(teacher, page, name=0, student_id=1))

    assert school.course.enrolments.get(student_id="00417").name == "Zoë Sample"


def test_a_refused_list_stays_in_the_form(teacher):
    page = teacher.post(f"{ROSTER}import/", {"pasted": "kept@example.edu", "file": io.BytesIO(CANVAS)})

    assert "Either choose a file or paste a list" in page.text
    assert ">kept@example.edu</textarea>" in page.text


def test_a_full_course_takes_nobody_more(school, teacher, monkeypatch):
    monkeypatch.setattr("courses.roster.invitations.MAX_PEOPLE", 4)

    assert "at most 4 people" in confirm(teacher, preview(teacher, CANVAS)).text
    assert (school.course.enrolments.count(), school.course.sections.count()) == (3, 0)


def test_a_thousand_students_take_as_many_queries_as_ten_and_no_hash(school, teacher, monkeypatch):
    monkeypatch.setattr(Argon2idHasher, "encode", None)

    def queries(step, *arguments):
        with CaptureQueriesContext(connection) as made:
            step(*arguments)
        return len(made)

    def term(size):
        Enrolment.objects.exclude(name="").delete()
        counts = [queries(import_roster, teacher, class_of(size, section)) for section in ("Lab", "Moved")]
        assert school.course.enrolments.filter(section__name__startswith="Moved").count() == size
        pages = (ROSTER, f"{ROSTER}students.csv", f"{ROSTER}links.csv", "/courses/js/settings/")
        return counts + [queries(teacher.get, url) for url in pages]

    assert term(10) == term(1_000)


def test_names_stay_text_in_pages_and_downloads_and_read_back_unchanged(school, teacher):
    names = ["=1+1", "@SUM(A1)", "<script>x</script>"]
    roster = "\n".join(["name,email", *(f"{name},s{n}@example.edu" for n, name in enumerate(names))])
    assert "<script>x" not in preview(teacher, roster).text
    import_roster(teacher, roster)

    assert "<script>x" not in teacher.get(ROSTER).text
    for file in ("students.csv", "links.csv"):
        download = teacher.get(ROSTER + file).content
        assert {"'=1+1", "'@SUM(A1)"} <= {row[0] for row in csv.reader(io.StringIO(download.decode("utf-8-sig")))}
        assert preview(teacher, download).context["plan"].unchanged == 3


def test_the_roster_is_searched_filtered_and_paged(school, teacher):
    import_roster(teacher, class_of(60))

    def shown(**query):
        return [each.name for each in teacher.get(ROSTER, query).context["people"]]

    assert shown(q="SAMPLE 00042") == ["Sample 42"]
    assert len(shown(section=school.course.sections.get(name="Lab 6").pk)) == 8
    assert len(shown(show="invited", page=2)) == 10
    assert shown(show="dropped", section="x", page="y", q="\0") == []
