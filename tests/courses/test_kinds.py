"""Every kind through the plain form, as a browser without JavaScript sends it."""

from html.parser import HTMLParser

import pytest

import grader
from courses.drafts import Draft
from grader.kinds import KINDS
from tests.courses.samples import OF_EVERY_KIND, PARTS, SECRET
from tests.courses.visiting import graded, post


class Form(HTMLParser):
    """The names of a page's fields, what each offers, and what it holds."""

    def __init__(self, page):
        super().__init__()
        self.offered, self.held, self._open = {}, {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, value = attributes.get("name"), attributes.get("value")
        if tag in ("select", "textarea"):
            self._open = name
            self.offered.setdefault(name, [])
        elif tag == "option" or attributes.get("type") in ("radio", "checkbox"):
            self.offered.setdefault(name or self._open, []).append(value)
            if {"selected", "checked"} & attributes.keys():
                self.held.setdefault(name or self._open, []).append(value)
        elif tag == "input":
            self.offered[name], self.held[name] = [], [value]

    def handle_data(self, data):
        if self.lasttag == "textarea" and self._open:
            self.held[self._open], self._open = [data.removeprefix("\n")], None


def test_the_samples_cover_every_kind():
    exercises = map(grader.Exercise.from_files, OF_EVERY_KIND.values())

    assert {each.kind for e in exercises for each in grader.make_variant(e).questions.values()} == set(KINDS)


@pytest.mark.parametrize("slug", OF_EVERY_KIND)
def test_the_page_offers_a_right_answer_takes_it_and_shows_it_again(school, student, slug):
    exercise = school.add_exercise(slug, OF_EVERY_KIND[slug])
    page = student.get(exercise.get_absolute_url())
    parts = page.context["variant"].instance.parts
    right = Draft.from_answer(grader.Answer({part.id: grader.right_answer(part) for part in parts}))
    fields = {name: list(values) for name, values in right.fields.items() if any(values)}
    offered = Form(page.text).offered
    assert all(set(values) <= set(offered[name] or values) for name, values in fields.items())
    assert SECRET not in page.text

    submission = graded(student, exercise, fields | {"why:text": "Because."})

    assert submission.verdict.passed
    held = Form(student.get(exercise.get_absolute_url()).text).held
    assert {name: sorted(held[name]) for name in fields} == {name: sorted(each) for name, each in fields.items()}
    assert student.get(submission.get_absolute_url()).status_code == 200


def test_a_refusal_names_the_part_and_keeps_every_part(school, student):
    fields = {"predict:text": "slow", "configure:blank:env.MODE": "fast", "why:text": "word " * 21}

    response = post(student, school.add_exercise("parts", PARTS), fields)

    assert "Part 3: Your answer has 21 words" in response.text
    assert {name: Form(response.text).held[name][0] for name in fields} == fields
