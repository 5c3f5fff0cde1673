import json
import logging
from urllib.parse import quote

import pytest
from django.urls import reverse

from config.logs import JsonFormatter, TextFormatter
from courses import tokens
from courses.models import User

LINKS = [reverse(name, args=[7, "a-SECRET_1"]) for name in ("sign_in_link", "invitation")]
LINKS.append(reverse("join_link", args=["a-SECRET_1"]))


def record(text):
    return logging.makeLogRecord({"msg": "At %s", "args": (text,), "exc_info": (ValueError, ValueError(text), None)})


@pytest.mark.parametrize("formatter", [TextFormatter(), JsonFormatter()], ids=["text", "json"])
@pytest.mark.parametrize("text", [*LINKS, *(quote(link, safe="") for link in LINKS), "redis://:SECRET@queue/0"])
def test_a_secret_is_hidden_in_the_message_and_the_traceback(formatter, text):
    line = formatter.format(record(text))

    assert "SECRET" not in line
    assert line.count("[hidden]") == 2


def test_a_users_text_cannot_start_a_line_of_json():
    [line] = JsonFormatter().format(record('x"}\n{"level": "ERROR\u2028')).splitlines()

    assert json.loads(line)["message"] == 'At x"}\n{"level": "ERROR\u2028'


def test_a_request_with_a_token_is_logged_with_its_user(db, client, caplog):
    user = User.objects.create(username="ada")

    with caplog.at_level(logging.INFO, "config"):
        client.get("/api/v1/courses", headers={"Authorization": f"Bearer {tokens.issue(user, 'laptop')}"})

    assert [each.user for each in caplog.records if each.name == "config.logs"] == [user.pk]
