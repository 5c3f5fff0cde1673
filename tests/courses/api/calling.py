"""What a program does with the API, for Django's test client."""

from uuid import uuid4

from django.test import Client

from courses import tokens

API = "/api/v1"


def with_token(user):
    secret = tokens.issue(user, uuid4().hex)
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})


def post(client, path, body, **options):
    return client.post(API + path, body, content_type="application/json", **options)


def get(client, path):
    response = client.get(API + path)
    assert response.status_code == 200, response.text
    return response.json()


def path_of(where):
    """Of an exercise, or an assigned exercise."""
    if hasattr(where, "assignment"):
        return f"/courses/js/assignments/{where.assignment.slug}/exercises/{where.exercise.slug}"
    return f"/courses/js/exercises/{where.slug}"


def submit(client, variant, text="sync\ntick", key=None, answer=None):
    body = {"answer": answer or {"main": {"text": text}}}
    return post(client, f"/variants/{variant}/submissions", body, headers={"Idempotency-Key": key} if key else {})


def refusal(response):
    assert set(response.json()) == {"error", "message"}, response.text
    return response.status_code, response.json()["error"]
