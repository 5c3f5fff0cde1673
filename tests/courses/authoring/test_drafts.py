from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

import grader
import simulator
from config.celery import app
from courses import job_tasks, jobs, publishing
from courses.authoring import catalogue, checking, drafting
from courses.models import Course, Revision, Role, Submission
from tests.authoring_samples import OF_EACH_KIND, RACE
from tests.courses.authoring.forms import ORDER, ROOT, form_on, save
from tests.courses.samples import CODE, PREDICTION, write_folder


def publish(client, exercise):
    url = f"{ROOT}exercises/{exercise.slug}/saves/{drafting.draft_of(exercise).pk}/publish/"
    return client.post(url, follow=True).text


def test_a_pasted_program_gets_its_answers_races_and_students_view_and_is_hidden_until_published(
    school, teacher, student, work
):
    form = {"program": RACE, "kind": "predict-output", "title": "A race!", "topic": "Event loop"}
    editor = teacher.post(f"{ROOT}new/", form).url
    assert "Checking…" in teacher.get(editor).text
    work()

    page = teacher.get(editor).text
    exercise = school.course.exercises.get(slug="a-race", unit="event-loop")
    for shown in ("Ready to publish", "A right answer", "has 2 outcomes", "Most likely", "What does it print?"):
        assert shown in page
    assert student.get(exercise.get_absolute_url()).status_code == 404

    assert "Version 1 is published" in publish(teacher, exercise)
    assert "A race!" in student.get(exercise.get_absolute_url()).text


def test_a_new_exercise_that_is_refused_keeps_its_program(school, teacher):
    page = teacher.post(f"{ROOT}new/", {"program": "keep(me)", "kind": "code", "title": "", "topic": "!!"}).text

    assert "keep(me)" in page
    assert "Use some letters" in page
    assert school.course.exercises.count() == 2


def test_a_rare_outcome_is_marked_and_explained():
    program = 'setTimeout(() => console.log("timer"), 15); setImmediate(() => console.log("immediate"));'

    [races] = checking.examine(PREDICTION | {"main.js": program}).races

    assert [(each.lines, each.rare) for each in races.outcomes] == [
        (["immediate", "timer"], False),
        (["timer", "immediate"], True),
    ]
    assert races.outcomes[1].explanation


@pytest.mark.parametrize("name", OF_EACH_KIND)
def test_every_kind_is_previewed_without_running_anything_in_the_web_process(name, school, teacher, work, monkeypatch):
    drafting.create(school.course, "new", "unit", OF_EACH_KIND[name], school.instructor)
    work()
    for way_in in ("simulate", "explore"):
        monkeypatch.delattr(simulator, way_in)
    monkeypatch.delattr(grader, "make_variant")

    page = teacher.get(f"{ROOT}exercises/new/").text

    assert "Ready to publish" in page
    assert "What the student sees" in page
    assert ("A right answer" in page) == (name not in ("code", "written"))


def test_an_unsound_draft_is_saved_shows_where_its_problems_are_and_cannot_be_published(school, teacher, work):
    manifest = "kind: predict-output\ntitle: <b>T</b>\ntopic: queues\ncores: <i>many</i>\n"
    files = {"name": ["exercise.yaml", "main.js", "notes/a.txt", "main.js"], "text": [manifest, "1", "", "2\0"]}
    save(teacher, f"{ORDER}files/", **files)
    work()

    page = publish(teacher, school.prediction)

    assert "exercise.yaml, line 4: cores" in page
    assert "Put it at the top" in page
    assert "Nothing was published" in page
    assert "<b>" not in page
    assert "<i>" not in page
    assert drafting.draft_of(school.prediction).files["main.js.copy"] == "2\ufffd"
    assert school.prediction.versions.count() == 1


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"exercise.yaml": 'kind: written\ntopic: t\ntitle: "\\ud800\\0"'}, "stands for a character that is not text"),
        ({"main.js": 'console.log("\\ud800"); throw new Error("\\udc00\\0")'}, "Ready to publish"),
        ({"main.js": 'console.log("\\0")'}, "No one could hand in the right answer"),
        ({"main.js": "console.log(1); while (true);"}, "What the student sees"),
        ({"main.js": "console.log(("}, "SyntaxError"),
        ({"exercise.yaml": "kind: quiz\ntitle: T\ntopic: t\nquestions: [{choose_one: []}]"}, "1 problem<"),
    ],
)
def test_odd_work_is_checked_and_breaks_no_page(files, said, school, teacher, work):
    drafting.create(school.course, "new", "unit", PREDICTION | files, school.instructor)
    work()

    assert said in teacher.get(f"{ROOT}exercises/new/files/").text
    assert teacher.get(ROOT).status_code == teacher.get(f"{ROOT}export/").status_code == 200


def test_an_assistant_can_neither_read_nor_change_drafts(school, teacher, signed_in):
    school.classmate.enrolments.update(role=Role.ASSISTANT)
    assistant, form = signed_in(school.classmate), form_on(teacher, ORDER) | {"title": "Theirs"}

    responses = [assistant.get(ROOT), assistant.get(f"{ROOT}export/"), assistant.post(ORDER, form)]

    assert [response.status_code for response in responses] == [404, 404, 404]


def test_a_draft_cannot_be_published_before_its_check_or_after_a_newer_save(school, teacher, work):
    save(teacher, ORDER, title="One")
    assert "must pass its check" in publish(teacher, school.prediction)
    work()
    seen = drafting.draft_of(school.prediction)
    save(teacher, ORDER, title="Two")
    work()

    assert "the draft has changed" in teacher.post(f"{ORDER}saves/{seen.pk}/publish/", follow=True).text
    assert school.prediction.versions.count() == 1


def test_a_save_over_a_newer_one_is_refused_and_loses_neither(school, teacher, signed_in):
    school.course.enrolments.create(user=school.outsider, role=Role.INSTRUCTOR)
    stale = form_on(teacher, ORDER)
    save(signed_in(school.outsider), ORDER, title="Theirs")

    refusal = teacher.post(ORDER, stale | {"title": "Mine"}, follow=True)

    assert "This save was refused" in refusal.text
    assert "<del>title: Theirs</del>" in refusal.text
    assert "<ins>title: Mine</ins>" in refusal.text
    theirs = drafting.draft_of(school.prediction)
    assert theirs.author == school.outsider

    teacher.post(refusal.request["PATH_INFO"], {"base": theirs.pk})
    assert form_on(teacher, ORDER)["title"] == ["Mine"]
    assert "<ins>title: Theirs</ins>" in teacher.get(theirs.get_absolute_url()).text


def test_a_stale_page_that_changes_nothing_is_reloaded_rather_than_given_the_newer_base(school, teacher):
    stale = form_on(teacher, ORDER)
    save(teacher, ORDER, title="Newer")

    assert teacher.post(ORDER, stale, headers={"Accept": "application/json"}).json() == {"go": ORDER}
    assert form_on(teacher, ORDER)["title"] == ["Newer"]


def test_a_double_click_is_one_save(school, teacher):
    form = form_on(teacher, ORDER) | {"title": "Once"}

    assert [teacher.post(ORDER, form).url for _ in range(2)] == [ORDER, ORDER]
    assert school.prediction.revisions.filter(author=school.instructor).count() == 1


def test_versions_show_their_differences_and_an_old_one_can_be_the_draft_again(school, teacher, work):
    save(teacher, ORDER, **{"file:prompt.md": "Which comes <last>?"})
    work()
    publish(teacher, school.prediction)

    page = teacher.get(f"{ORDER}versions/2/").text
    assert "<del>Which comes **first**?</del>" in page
    assert "<ins>Which comes &lt;last&gt;?</ins>" in page
    assert "main.js" not in page
    assert "by instructor" in page

    teacher.post(f"{ORDER}versions/1/", {"base": drafting.draft_of(school.prediction).pk})
    assert drafting.draft_of(school.prediction).files == PREDICTION
    assert "Edited since v2" in teacher.get(ROOT).text


def test_retiring_keeps_submissions_and_publishing_brings_it_back(school, teacher, student, predict, work):
    submission = predict()

    teacher.post(f"{ORDER}retire/")

    assert student.get(school.prediction.get_absolute_url()).status_code == 404
    assert student.get(submission.get_absolute_url()).status_code == 200
    assert "cannot be deleted" in teacher.post(f"{ORDER}delete/", follow=True).text
    teacher.get(ORDER)
    work()
    assert "Version 1 is published" in publish(teacher, school.prediction)
    assert Submission.objects.get().version.exercise.current.number == 1


def test_an_exercise_that_grades_rest_on_is_not_retired(school, teacher, assign):
    assign()

    assert "would change those grades" in teacher.post(f"{ORDER}retire/", follow=True).text
    assert school.course.exercises.get(slug="order").current


def test_a_copy_from_the_library_is_a_draft_of_its_own_which_can_be_deleted(school, teacher):
    copies = [teacher.post(f"{ROOT}library/two-queues/").url for _ in range(2)]

    assert copies == [f"{ROOT}exercises/two-queues/", f"{ROOT}exercises/two-queues-2/"]
    assert drafting.draft_of(school.course.exercises.last()).files == catalogue.library()["two-queues"].files
    teacher.post(f"{copies[1]}delete/")
    assert school.course.exercises.last().slug == "two-queues"


def test_an_exercise_can_be_moved_within_its_unit_and_to_another(school, teacher):
    teacher.post(f"{ORDER}history/", {"unit": "first-steps", "place": 2})
    assert [each.slug for each in school.course.exercises.all()] == ["defer", "order"]

    teacher.post(f"{ROOT}exercises/defer/history/", {"unit": "Later on", "place": 1})
    assert list(school.course.exercises.values_list("slug", "unit")) == [
        ("order", "first-steps"),
        ("defer", "later-on"),
    ]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("", ["order", "defer", "new"]),
        ("topic=queues", ["order", "defer"]),
        ("difficulty=5", ["new"]),
        ("difficulty=3&words=NEXTTICK+first", ["order"]),
        ("topic=queues&difficulty=5", []),
    ],
)
def test_search_is_by_topic_difficulty_and_words(query, found, school, teacher):
    drafting.create(school.course, "new", "unit", {"exercise.yaml": "topic: pool\ndifficulty: 5"}, school.instructor)

    assert [card.slug for card in teacher.get(f"{ROOT}?{query}").context["cards"]] == found


@pytest.mark.parametrize("path", ["", "new/", "export/", "exercises/order/", "exercises/order/history/"])
def test_a_pages_queries_do_not_grow_with_the_course(path, school, teacher, assign, work):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert teacher.get(ROOT + path).status_code == 200
        return len(captured)

    def grow(number):
        assign(school.add_exercise(f"more-{number}", PREDICTION), title=f"Week {number}")
        drafting.create(school.course, "draft", f"unit-{number}", {}, school.instructor)
        save(teacher, ORDER, title=f"Title {number}")
        work()
        publish(teacher, school.prediction)

    grow(0)
    before = queries()
    grow(1)
    grow(2)
    assert queries() == before


def test_upgrading_the_library_leaves_what_an_instructor_has_changed(school, tmp_path):
    course, names = Course.objects.create(slug="c", title="C"), ["edited", "retired", "moved", "untouched"]
    for number, name in enumerate(names):
        write_folder(tmp_path / f"old/basics/{number}-{name}", PREDICTION)
    for number, name in enumerate([*names, "own", "added"]):
        write_folder(tmp_path / f"new/basics/{number}-{name}", CODE)
    publishing.load_folder(course, tmp_path / "old")
    edited, retired, moved, _ = course.exercises.all()
    drafting.save(drafting.draft_of(edited), PREDICTION | {"prompt.md": "Mine."}, school.instructor)
    drafting.retire(retired)
    drafting.move(moved, "basics", 1)
    drafting.create(course, "own", "mine", PREDICTION, school.instructor)

    publishing.load_folder(course, tmp_path / "new")

    assert list(course.exercises.values_list("slug", "current__kind")) == [
        ("moved", "code"),
        ("edited", "predict-output"),
        ("retired", None),
        ("untouched", "code"),
        ("added", "code"),
        ("own", None),
    ]
    assert drafting.draft_of(edited).files["prompt.md"] == "Mine."
    assert drafting.draft_of(moved).files == CODE


def test_checks_and_imports_wait_in_the_playgrounds_queue(settings):
    routes = [app.amqp.router.route({}, task.name) for task in (job_tasks.perform, job_tasks.sweep)]

    assert {route["queue"].name for route in routes} == {settings.PLAYGROUND_QUEUE}


def test_a_lost_message_is_sent_again_and_a_dead_workers_check_is_given_up(school, teacher, monkeypatch):
    lost, dead = (drafting.with_check(drafting.draft_of(each)) for each in (school.prediction, school.code))
    jobs.move(dead, jobs.State.RUNNING)
    Revision.objects.update(state_since=timezone.now() - timedelta(hours=1))
    sent = []
    monkeypatch.setattr(app, "send_task", lambda name, arguments, time_limit: sent.append((name, *arguments)))

    job_tasks.sweep()

    assert sent == [(job_tasks.perform.name, "Revision", str(lost.pk))]
    assert "could not finish checking" in teacher.get(f"{dead.get_absolute_url()}check/").text


def test_a_check_that_breaks_is_our_failure_and_saving_again_retries(school, teacher, work, monkeypatch):
    form = form_on(teacher, ORDER)
    with monkeypatch.context() as broken:
        broken.setattr(grader, "verify", None)
        work()
    assert Revision.objects.get().state == "failed"

    check = teacher.post(ORDER, form, headers={"Accept": "application/json"}).json()["check"]
    work()

    assert "Published as version 1" in teacher.get(check).text
