"""A course of the API's tests' own in a running site, and plain HTTP calls to it."""

import json
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace
from urllib.error import HTTPError
from uuid import uuid4

from django.utils import timezone

import grader
from courses import assigning, publishing, tokens
from courses.models import Assignment, Course, Reveal, Role, User
from tests.courses import samples
from tests.servers import wait_for

_EXERCISES = {"order": samples.PREDICTION, "defer": samples.CODE, "quiz": samples.QUIZ, "parts": samples.PARTS}
_EXERCISES |= {"limited": samples.PREDICTION, "held": samples.PREDICTION}


def add_course(site):
    """With a student, an instructor and their tokens. `limited` and `held` are in assignments of the same names."""
    made = site.python(f"from {__name__} import _fill; _fill('c{uuid4().hex[:8]}')")
    return SimpleNamespace(url=site.url.rstrip("/"), **json.loads(made))


def _fill(slug):
    course, made = Course.objects.create(slug=slug, title="The API's course"), {"slug": slug}
    for role in (Role.STUDENT, Role.INSTRUCTOR):
        user = User.objects.create(username=f"{slug}-{role}")
        course.enrolments.create(user=user, role=role)
        made[role.value] = tokens.issue(user, "tests")
    for position, (name, files) in enumerate(_EXERCISES.items()):
        row = course.exercises.create(slug=name, unit="all", position=position)
        publishing.publish(row, grader.Exercise.from_files(files))
    never = dict.fromkeys(("show_scores", "show_feedback", "show_solutions"), Reveal.NEVER)
    for name, terms in {"limited": {"attempt_limit": 1}, "held": never}.items():
        due_at = timezone.now() + timedelta(days=1)
        assigning.save(Assignment(course=course, title=name, due_at=due_at, **terms), {name: 1})
    print(json.dumps(made))


def call(course, path, body=None, **headers):
    """As the student. Returns the status and the reply."""
    headers |= {"Authorization": f"Bearer {course.student}", "Content-Type": "application/json"}
    request = urllib.request.Request(f"{course.url}/api/v1{path}", body and json.dumps(body).encode(), headers)
    try:
        response = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60)
    except HTTPError as error:
        response = error
    with response:
        return response.status, json.load(response)


def variant_of(course, slug):
    return call(course, f"/courses/{course.slug}/exercises/{slug}")[1]["variant"]


def graded(course, submission):
    return wait_for(lambda: call(course, f"/submissions/{submission}")[1]["verdict"], "a verdict")


def check_parallel_retries(course):
    """Of sixteen requests with one key and two answers, one answer is taken, once."""
    path, listed = f"/variants/{variant_of(course, 'order')}/submissions", f"/courses/{course.slug}/submissions"
    before, key = call(course, listed)[1]["count"], {"Idempotency-Key": uuid4().hex}

    with ThreadPoolExecutor(8) as threads:
        replies = list(
            threads.map(lambda text: call(course, path, {"answer": {"main": {"text": text}}}, **key), "ab" * 8)
        )

    newest = call(course, listed)[1]
    assert newest["count"] == before + 1
    outcomes = sorted((status, reply.get("id") or reply["error"]) for status, reply in replies)
    assert outcomes == [(201, newest["items"][0]["id"])] * 8 + [(409, "key_reused")] * 8
