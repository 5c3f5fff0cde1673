from ipaddress import ip_network

import pytest

from config.proxy import ProxyMiddleware
from tests.live_site import Site

PUBLIC = {"LOOPLAB_URL": "https://looplab.example.edu"}


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "address"),
    [
        ([], "127.0.0.1", "192.0.2.1", "127.0.0.1"),
        (["10.0.0.0/8"], "192.0.2.9", "192.0.2.1", "192.0.2.9"),
        (["10.0.0.0/8"], "10.0.0.1", "192.0.2.1", "192.0.2.1"),
        (["10.0.0.0/8"], "::ffff:10.0.0.1", "2001:db8::1", "2001:db8::1"),
        (["10.0.0.0/8"], "10.0.0.1", "10.9.9.9, 192.0.2.66, 192.0.2.1, 10.0.0.2", "192.0.2.1"),
        (["10.0.0.0/8"], "10.0.0.1", "192.0.2.66, nonsense", "10.0.0.1"),
        (["10.0.0.0/8"], "10.0.0.1", "", "10.0.0.1"),
        (["10.0.0.0/8"], "", "192.0.2.1", ""),
    ],
)
def test_only_a_listed_proxy_can_say_who_sent_a_request(rf, settings, proxies, peer, forwarded, address):
    settings.PROXIES = list(map(ip_network, proxies))
    request = rf.get("/", REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})

    assert ProxyMiddleware(lambda request: request.META["REMOTE_ADDR"])(request) == address


def test_djangos_checks_for_deployment_are_clean(tmp_path):
    done = Site(tmp_path, **PUBLIC).run("manage", "check", "--deploy", "--fail-level=WARNING")

    assert (done.returncode, done.stderr) == (0, "")


def test_a_proxy_need_only_pass_the_host_on_and_a_listed_one_can_report_plain_http(tmp_path):
    answers = Site(tmp_path, **PUBLIC, LOOPLAB_PROXIES="10.0.0.1").python(
        "from django.test import Client\n"
        "for peer, scheme in ('10.0.0.1', ''), ('10.0.0.2', 'http'), ('10.0.0.1', 'http'):\n"
        "    headers = {'Host': 'looplab.example.edu', 'X-Forwarded-Proto': scheme}\n"
        "    response = Client().get('/static/logo.svg', REMOTE_ADDR=peer, headers=headers)\n"
        "    print(response.status_code, response.get('Location') or response['Strict-Transport-Security'])"
    )

    assert answers.splitlines() == ["200 max-age=31536000"] * 2 + ["301 https://looplab.example.edu/static/logo.svg"]


def test_the_public_address_may_be_an_ipv6_number(tmp_path):
    asking = "from django.test import Client; print(Client(HTTP_HOST='[2001:db8::1]').get('/').status_code)"

    assert Site(tmp_path, LOOPLAB_URL="http://[2001:db8::1]").python(asking) == "302"
