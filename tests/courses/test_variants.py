import pytest

import grader
from courses import publishing, variants
from courses.rate_limits import Rate
from tests.courses.samples import ORDERING, PARTS, VARYING
from tests.courses.visiting import graded, post


@pytest.fixture
def varying(school):
    return school.add_exercise("varying", VARYING)


def number_on(client, where):
    variant = client.get(where.get_absolute_url()).context["variant"]
    return variant.data["parameters"]["n"]


def test_each_student_keeps_a_variant_of_their_own_and_is_graded_on_it(school, student, signed_in, varying):
    own, other = number_on(student, varying), number_on(signed_in(school.classmate), varying)

    assert own == number_on(student, varying) != other
    assert graded(student, varying, {"main:text": other}).verdict.score == 0
    assert graded(student, varying, {"main:text": own}).verdict.score == 1


def test_practice_deals_another_and_an_assignment_never_does(student, varying, assign):
    seen = {number_on(student, varying)}
    for _ in range(3):
        student.post(f"{varying.get_absolute_url()}another/")
        seen.add(number_on(student, varying))
    assigned = assign(varying)
    dealt = number_on(student, assigned)

    student.post(f"{varying.get_absolute_url()}another/")

    assert len(seen) == 4
    assert number_on(student, assigned) == dealt


def test_dealing_is_limited_by_the_minute(student, varying, monkeypatch):
    monkeypatch.setattr(variants, "RATE", Rate("try another", 2))

    assert [student.post(f"{varying.get_absolute_url()}another/").status_code for _ in range(3)] == [302, 302, 429]


def test_a_mended_exercise_keeps_the_students_values(student, varying):
    before = number_on(student, varying)

    publishing.publish(varying, grader.Exercise.from_files(VARYING | {"main.js": "console.log(<<n>>, 'mended');"}))

    assert graded(student, varying, {"main:text": f"{before} mended"}).verdict.score == 1


def test_hints_are_sent_one_at_a_time_and_the_answer_comes_back_with_each(school, student):
    exercise = school.add_exercise("ordering", ORDERING)
    assert "nudge" not in student.get(exercise.get_absolute_url()).text

    first = post(student, exercise, {"hint": "", "main:text": "half done"}).text
    assert ("First nudge" in first, "Second nudge" in first, "half done</textarea>" in first) == (True, False, True)

    for _ in range(3):
        post(student, exercise, {"hint": ""})
    page = student.get(exercise.get_absolute_url()).text
    assert ("Second nudge" in page, 'name="hint"' in page) == (True, False)
    assert not school.student.submissions.exists()


def test_a_part_has_its_own_hints(school, student):
    exercise = school.add_exercise("parts", PARTS)

    assert "Part nudge" not in post(student, exercise, {"hint": "why"}).text
    assert "Part nudge" in post(student, exercise, {"hint": "predict"}).text
    assert post(student, exercise, {"hint": "no-such-part"}).status_code == 404
