import pytest

import grader
from tests.authoring_samples import OF_EACH_KIND


@pytest.mark.parametrize("name", sorted(OF_EACH_KIND.keys() - {"written"}))
def test_the_right_answer_scores_full_marks(name):
    exercise = grader.Exercise.from_files(OF_EACH_KIND[name])
    instance = grader.instantiate(exercise, grader.make_variant(exercise))

    answer = grader.Answer({part.id: grader.right_answer(part) for part in instance.parts})

    assert grader.grade(instance, answer).score == 1
