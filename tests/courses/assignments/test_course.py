from datetime import UTC, datetime

from courses.models import Course, Role, Sitting, Submission, User
from tests.courses.visiting import graded, post


def view_as(teacher, user):
    return teacher.post(f"/courses/js/roster/{user.enrolments.get(course__slug='js').pk}/view-as/", follow=True)


def test_staff_see_what_a_student_sees_and_change_nothing(school, teacher, student, set_work):
    held = set_work(show_scores="never", show_feedback="never", show_solutions="never")
    url = graded(student, held.assigned.get(), {"main:text": "sync\ntick"}).get_absolute_url()
    quiz = set_work(school.code, title="Quiz", time_limit=5)

    assert "You are viewing as <strong>student" in view_as(teacher, school.student).text
    assert "not shown yet" in teacher.get(url).text
    assert teacher.post(quiz.get_absolute_url()).status_code == 423
    assert not Sitting.objects.exists()

    teacher.post("/stop-viewing/")
    assert "Correct" in teacher.get(url).text


def test_viewing_reaches_nothing_else_of_the_students_and_ends_with_the_role(school, teacher):
    Course.objects.get(slug="other").enrolments.create(user=school.student, role=Role.INSTRUCTOR)
    run = school.student.playground_runs.create(experiment="{}").get_absolute_url()
    view_as(teacher, school.student)

    assert {teacher.get(url).status_code for url in ("/courses/other/roster/", run)} == {423}
    assert teacher.get("/account/sign-out/").wsgi_request.user == school.instructor

    school.instructor.enrolments.update(role=Role.STUDENT)
    assert teacher.get("/courses/js/").wsgi_request.user == school.instructor


def test_an_archived_course_is_read_and_not_changed_until_it_is_reopened(school, teacher, student):
    submission = graded(student, school.prediction, {"main:text": "tick"})
    Course.objects.update(join_code="CODE")

    teacher.post("/courses/js/settings/archive/")

    assert "is archived" in student.get(submission.get_absolute_url()).text
    assert post(student, school.prediction, {"main:text": "sync"}).status_code == 423
    assert student.post(f"/variants/{submission.variant_id}/give-up/").status_code == 423
    assert teacher.post("/courses/js/schedule/new/").status_code == 423
    assert Course.objects.get(slug="js").join_code == ""

    teacher.post("/courses/js/settings/archive/", {"reopen": ""})
    assert post(student, school.prediction, {"main:text": "sync"}).status_code == 302


def test_in_an_archived_course_a_student_can_be_erased_but_not_dropped(school, teacher):
    page = f"/courses/js/roster/{school.student.enrolments.get().pk}/"
    teacher.post("/courses/js/settings/archive/")

    assert teacher.post(f"{page}act/", {"action": "drop"}).status_code == 423
    assert "Erased student" in teacher.post(f"{page}erase/", {"sure": "on"}, follow=True).text


def test_a_copy_keeps_times_of_day_across_a_change_of_the_clocks_and_no_people(school, teacher, student, set_work):
    Course.objects.update(time_zone="Europe/Berlin")
    graded(student, school.prediction, {"main:text": "tick"})
    times = {"opens_at": datetime(2030, 1, 6, 1, 30, tzinfo=UTC), "due_at": datetime(2030, 1, 7, 16, tzinfo=UTC)}
    exam = set_work(is_exam=True, time_limit=45, **times)
    school.course.extensions.create(student=school.student, time_multiplier=2)
    form = {"title": "Spring", "first_due": "2030-04-01"}
    assert "may not create courses" in teacher.post("/courses/js/settings/copy/", form).text
    User.objects.update(can_create_courses=True)

    page = teacher.post("/courses/js/settings/copy/", form, follow=True).text

    spring = Course.objects.get(slug="spring")
    copy = spring.assignments.get()
    assert copy.due_at == datetime(2030, 4, 1, 15, tzinfo=UTC)  # 17:00 on both days
    assert copy.opens_at == datetime(2030, 3, 31, 1, 30, tzinfo=UTC)  # 02:30 is skipped, so 03:30
    assert "Check the times of Week 1" in page
    assert (copy.time_limit, copy.assigned.get().version.exercise.course) == (45, spring)
    assert copy.access_code != exam.access_code
    assert [each.user for each in spring.enrolments.all()] == [school.instructor]
    assert (spring.extensions.count(), Submission.objects.count()) == (0, 1)
