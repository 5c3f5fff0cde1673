import socketserver
import threading
from email import message_from_bytes, policy

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from courses.models import Invitation
from courses.roster import mailing
from tests.courses.roster.steps import ROSTER, import_roster, sign_up


class Conversation(socketserver.StreamRequestHandler):
    """Enough of SMTP to take a message, and to refuse any for `gone@`."""

    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for command in self.rfile:
            if command.lower().startswith(b"data"):
                self.wfile.write(b"354 go on\r\n")
                data = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.inbox.append(message_from_bytes(data, policy=policy.default))
            self.wfile.write(b"550 no such mailbox\r\n" if b"gone@" in command else b"250 ok\r\n")


@pytest.fixture
def server(settings, monkeypatch):
    with socketserver.TCPServer(("127.0.0.1", 0), Conversation) as server:
        server.inbox = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("LOOPLAB_URL", "http://localhost")
        monkeypatch.setenv("LOOPLAB_EMAIL_URL", f"smtp://127.0.0.1:{server.server_address[1]}")
        for name, value in environment.mail(environment.url("LOOPLAB_URL", "http")).items():
            setattr(settings, name, value)
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.SENDS_MAIL, settings.PUBLIC_ORIGIN = True, "http://localhost"
        monkeypatch.setattr(mailing, "ROUND", 60)
        yield server
        server.shutdown()


def mail_all(client, **fields):
    client.post(f"{ROSTER}mail/", fields)
    mailing.send_queued()


def test_each_student_is_mailed_a_working_link_once(school, teacher, server):
    school.course.title = "Zoë's <course>\nBcc: x@example.edu"
    school.course.save()
    import_roster(teacher, "name,email,id\nGone,gone@example.edu,\nO'Example,o@example.edu,\nNo address,,7")

    mail_all(teacher)
    mail_all(teacher)

    [message] = server.inbox
    assert (message["To"], message["Bcc"]) == ("o@example.edu", None)
    assert "Join Zoë's <course> Bcc" in message["Subject"]
    assert "Hello O'Example," in message.get_content()
    assert "1 sent, 0 queued, 1 failed" in teacher.get(ROSTER).text
    assert "no such mailbox" in teacher.get(f"{ROSTER}{school.course.enrolments.get(name='Gone').pk}/").text
    assert sign_up(next(word for word in message.get_content().split() if "http://" in word)).url == "/courses/js/"


def test_a_round_leaves_the_rest_for_the_next(teacher, server, monkeypatch):
    monkeypatch.setattr(mailing, "ROUND", -1)
    import_roster(teacher, "a@example.edu, b@example.edu")

    mail_all(teacher)
    assert len(server.inbox) == 1
    mailing.send_queued()
    assert len(server.inbox) == 2


def test_a_server_that_is_down_is_reported(teacher, server, invited):
    server.shutdown()
    server.server_close()

    teacher.post(f"{ROSTER}{invited.pk}/mail/")
    mailing.send_queued()

    assert "The mail server cannot be used" in teacher.get(f"{ROSTER}{invited.pk}/").text


def test_only_the_courses_staff_send_mail(school, student, signed_in, server, invited):
    urls = (f"{ROSTER}mail/", f"{ROSTER}{invited.pk}/mail/", f"/courses/other/roster/{invited.pk}/mail/")

    assert {client.post(url).status_code for url in urls for client in (student, signed_in(school.outsider))} == {404}


def test_without_a_server_mail_is_not_offered(teacher, invited):
    mail_all(teacher)

    assert "Mail" not in teacher.get(ROSTER).text
    assert Invitation.objects.get().mail == "unsent"


def test_the_setting_carries_a_password_and_needs_the_sites_address(monkeypatch):
    monkeypatch.setenv("LOOPLAB_EMAIL_URL", "smtp+tls://a%40example.edu:p%2Fw@mail.example.edu")
    monkeypatch.setenv("LOOPLAB_URL", "https://looplab.example.edu")

    found = environment.mail(environment.url("LOOPLAB_URL", "https"))

    assert (found["EMAIL_HOST_PASSWORD"], found["EMAIL_PORT"], found["EMAIL_USE_TLS"]) == ("p/w", 587, True)
    with pytest.raises(ImproperlyConfigured, match="needs LOOPLAB_URL"):
        environment.mail(None)
