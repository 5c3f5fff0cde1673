"""What a browser does on an exercise's page, for Django's test client."""

import re

from courses import grading
from courses.models import Submission

HTMX = {"HX-Request": "true"}


def post(client, where, fields, **options):
    """Opens the page of an exercise or an assigned exercise, and sends its form with these fields."""
    url = where.get_absolute_url()
    variant = re.search(r'name="variant" value="(\d+)"', client.get(url, follow=True).text)[1]
    return client.post(url, {"variant": variant, **fields}, **options)


def graded(client, where, fields):
    """Submits the form, and does the worker's part."""
    response = post(client, where, fields)
    assert response.status_code == 302, response.text
    return grade(Submission.objects.first())


def grade(submission):
    grading.grade(submission.pk)
    return Submission.objects.get(pk=submission.pk)
