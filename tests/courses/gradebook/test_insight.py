from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from courses.models import Submission
from tests.courses.samples import PREDICTION

PROGRAM = 'Promise.resolve().then(() => console.log("promise"));\nprocess.nextTick(() => console.log("tick"));\n'
RIGHT, WRONG = "tick\npromise", "promise\ntick"


@pytest.fixture
def answered(school, hand_in):
    """The student gets there at the second try, and the classmate never does. The instructor's try does not count."""
    exercise = school.add_exercise("two-queues", PREDICTION | {"main.js": PROGRAM})
    tries = {school.student: [WRONG, RIGHT], school.classmate: ["<b>", f"{WRONG}\n", WRONG], school.instructor: [RIGHT]}
    for user, texts in tries.items():
        for text in texts:
            hand_in(None, text, user, exercise)


def test_an_exercise_has_its_rates_and_commonest_wrong_answers(teacher, answered):
    page = teacher.get(reverse("insight_exercise", args=["js", "two-queues"]))

    rates, (commonest, other) = page.context["rates"], page.context["wrong_answers"]
    assert (rates.tried, rates.success, rates.first_try_success, rates.mean_attempts) == (2, 0.5, 0, 2.5)
    assert (len(commonest.students), commonest.result.misconceptions) == (2, ("promise-before-tick",))
    assert len(other.students) == 1
    assert "&lt;b&gt;" in page.text
    assert [each.tried for each in teacher.get(reverse("insight", args=["js"])).context["rows"]] == [0, 0, 2]


def test_the_chart_counts_each_student_once_in_a_topic(teacher, answered):
    topics = teacher.get(reverse("insight_misconceptions", args=["js"])).context["topics"]

    assert [(each.misconception, each.students, each.share) for each in topics["queues"]] == [
        ("promise-before-tick", 2, 1)
    ]


def test_a_student_is_stuck_after_three_recent_wrong_answers(school, teacher, answered):
    url = reverse("insight_stuck", args=["js"])
    (stuck,) = teacher.get(url).context["page"]
    assert (stuck.person.user, stuck.snags[0].wrong_answers) == (school.classmate, 3)

    Submission.objects.update(submitted_at=timezone.now() - timedelta(days=15))
    assert "Nobody is stuck." in teacher.get(url).text
