import pytest

import grader
from courses import grading, publishing, submitting, variants
from courses.gradebook.grades import Gradebook
from courses.regrading import tasks


@pytest.fixture
def hand_in(school):
    """Submits a prediction, or another answer, and grades it."""

    def hand_in(assigned, answer, user=school.student, exercise=school.prediction):
        if isinstance(answer, str):
            answer = {"main": {"text": answer}}
        variant = variants.current(user, assigned.version if assigned else exercise.current, assigned)
        submission = submitting.submit(variant, grader.Answer.from_json(answer))
        grading.grade(submission.pk)
        submission.refresh_from_db()
        return submission

    return hand_in


@pytest.fixture
def grade_of(school):
    def grade_of(assigned, user=school.student):
        assignment = school.course.assignments.get(pk=assigned.assignment_id)
        return Gradebook([assignment], [user.enrolments.get()]).rows[0].grades[0]

    return grade_of


@pytest.fixture
def queue(monkeypatch):
    """The messages that regrades send. `drain` does them in order, as a worker would."""

    class Queue(list):
        def drain(self):
            while self:
                tasks.work(*self.pop(0))

    messages = Queue()
    monkeypatch.setattr(tasks.work, "delay", lambda *message: messages.append(message))
    return messages


@pytest.fixture
def republish():
    def republish(exercise, files):
        return publishing.publish(exercise, grader.Exercise.from_files(exercise.current.files | files))

    return republish
