"""What people do on the roster's pages."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

ROSTER = "/courses/js/roster/"
PASSWORD = "six phases in a turn"


def preview(client, roster, course="js"):
    data = roster if isinstance(roster, bytes) else roster.encode()
    return client.post(f"/courses/{course}/roster/import/", {"file": SimpleUploadedFile("roster.csv", data)})


def resend(client, page, **changes):
    """Sends the preview's form as it stands, but for `changes`."""
    fields = {field.name: field.value() for field in page.context["form"]}
    return client.post(page.wsgi_request.path, fields | changes)


def confirm(client, page, **changes):
    return resend(client, page, confirm=page.context["plan"].fingerprint, **changes)


def import_roster(client, roster, course="js", **changes):
    assert confirm(client, preview(client, roster, course), **changes).status_code == 302


def link_of(client, person):
    return client.get(f"/courses/{person.course.slug}/roster/{person.pk}/").context["link"]


def act(client, person, action, **fields):
    return client.post(f"{ROSTER}{person.pk}/act/", {"action": action, **fields}, follow=True)


def erase(client, person, **fields):
    return client.post(f"{ROSTER}{person.pk}/erase/", fields, follow=True)


def edit(client, person, **changes):
    form = client.get(f"{ROSTER}{person.pk}/").context["form"]
    return client.post(f"{ROSTER}{person.pk}/", {field.name: field.value() or "" for field in form} | changes)


def sign_up(link, username="zoe", **fields):
    """A new visitor's answer to the form behind a link."""
    return Client().post(link, {"username": username, "password": PASSWORD, "again": PASSWORD, **fields})


def class_of(size, section="Lab"):
    rows = (f"Sample {n},s{n}@example.edu,{n:05},{section} {n % 7}" for n in range(size))
    return "\n".join(["name,email,student_id,section", *rows])
