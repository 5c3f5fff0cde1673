"""The command against a stand-in for a site that misbehaves, on loopback."""

import json
import shutil
import ssl
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from config.client import addresses, credentials, site
from config.client.errors import ClientError
from config.client.handout import lay_out
from tests.courses import samples
from tests.courses.api.calling import get, path_of
from tests.courses.api.commanding import looplab
from tests.prerequisites import missing

pytestmark = pytest.mark.usefixtures("home")

GRADED = {"id": 7, "state": "graded", "verdict": {"status": "correct", "score": 1, "parts": None}}
HANG_UP = None


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(self.headers)
        if reply := self.server.replies.pop(0):
            status, body, *headers = reply
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def stand_in(monkeypatch):
    """Makes a server, which gives its `replies` in turn."""
    monkeypatch.setattr(site, "_PAUSES", (0, 0, 0))
    servers = []

    def start(tls=None):
        servers.append(server := HTTPServer(("127.0.0.1", 0), Handler))
        server.replies, server.seen, server.url = [], [], f"http://127.0.0.1:{server.server_port}"
        if tls:
            server.socket, server.url = tls.wrap_socket(server.socket, server_side=True), f"https{server.url[4:]}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


def exercise(name="main.js", ids=("main",)):
    program = {"files": [{"name": name, "text": "code", "editable": True}], "entry": name, "env": {}, "cores": 1}
    common = {"title": "T", "prompt": "", "hints": {"shown": [], "left": 0}}
    part = common | {"kind": "code", "share": 1, "program": program, "question": {}, "blanks": []}
    return common | {"variant": 1, "standing": None, "explanations": [], "parts": [part | {"id": i} for i in ids]}


@pytest.fixture
def server(stand_in, home):
    server = stand_in()
    credentials.save(server.url, "secret")
    return server


def fetch(server, reply, folder="e"):
    server.replies.append((200, reply))
    return looplab("fetch", f"{server.url}/courses/c/exercises/e/", folder)


def submit(server, *replies):
    fetch(server, exercise())
    server.seen.clear()
    server.replies += replies
    return looplab("submit", "e")


def keys(server):
    return [headers["Idempotency-Key"] for headers in server.seen]


def test_every_retry_brings_the_same_key_even_in_a_later_run(server):
    too_fast = (429, {"error": "too_fast", "message": "Slow down."}, ("Retry-After", "1"))
    cut_short = (201, b'{"id"', ("Content-Length", "99"))

    gave_up = submit(server, HANG_UP, (502, b"<html>"), cut_short, HANG_UP)
    server.replies += [too_fast, (201, GRADED)]
    done = looplab("submit", "e")

    assert (gave_up.exit_code, gave_up.stderr.count("\n"), done.exit_code) == (4, 1, 0)
    assert keys(server) == keys(server)[:1] * 6


def test_after_our_failure_the_same_answer_is_submitted_anew(server):
    failed = submit(server, (201, GRADED | {"state": "failed", "verdict": None}))
    server.replies.append((201, GRADED))

    assert (failed.exit_code, looplab("submit", "e").exit_code, len(set(keys(server)))) == (4, 0, 2)


def test_losing_the_site_after_submitting_says_that_the_answer_is_saved(server):
    done = submit(server, (201, GRADED | {"state": "queued", "verdict": None}), *[HANG_UP] * 4)

    assert (done.exit_code, "Your answer is saved" in done.stdout) == (3, True)


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_the_token_follows_no_redirect_and_no_plain_proxy(server, stand_in, monkeypatch, status):
    elsewhere = stand_in()
    monkeypatch.setenv("http_proxy", elsewhere.url)
    monkeypatch.setenv("no_proxy", "")

    done = submit(server, (status, b"", ("Location", elsewhere.url)))

    assert (done.exit_code, "redirects" in done.stderr, len(server.seen), elsewhere.seen) == (2, True, 1, [])


def test_a_folder_cannot_send_the_token_elsewhere_or_read_outside_itself(server, stand_in):
    elsewhere, record = stand_in(), Path("e/.looplab.json")
    fetch(server, exercise())
    Path("private.js").write_text("private")
    honest = record.read_text()

    for old, new, said in [
        (server.url, elsewhere.url, "no token"),
        ("main.js", "../private.js", "inside"),
        ("{", "", "damaged"),
    ]:
        record.write_text(honest.replace(old, new))
        done = looplab("submit", "e")
        assert (done.exit_code, said in done.stderr) == (2, True)
    assert (len(server.seen), elsewhere.seen) == (1, [])


def test_tokens_are_private_and_never_inside_an_exercises_folder(server, home):
    assert [path.stat().st_mode & 0o077 for path in (credentials.folder(), *credentials.folder().iterdir())] == [0, 0]
    assert "tokens are kept inside" in fetch(server, exercise(), home).stderr


@pytest.mark.parametrize(
    "name", ["../out.js", "a/../../out.js", "{work}/out.js", "link/out.js", ".git/config", "a\0", ""]
)
def test_no_name_from_the_site_leaves_the_folder(server, tmp_path, name):
    Path("e").mkdir()
    Path("e/link").symlink_to(Path.cwd())
    name, before = name.format(work=Path.cwd()), set(tmp_path.rglob("*"))

    refused = [fetch(server, exercise(name)), fetch(server, exercise(ids=["fine", name]))]

    assert [(each.exit_code, "not a file name inside" in each.stderr) for each in refused] == [(2, True)] * 2
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize("reply", [(200, b"<html>"), (200, []), (201, {}), (404, {"message": "a\nb\x1b[2J"})])
def test_a_strange_reply_is_one_harmless_line(server, reply):
    done = submit(server, reply)

    assert (done.exit_code, done.stderr.count("\n"), done.stderr.strip().isprintable()) == (2, 1, True)


def test_over_https_the_token_goes_only_to_a_trusted_certificate(stand_in, monkeypatch):
    request = (
        "req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([shutil.which("openssl") or missing("openssl is not installed"), *request.split()], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("cert", "key")
    server = stand_in(tls)
    server.replies.append((200, {}))
    monkeypatch.setenv("no_proxy", "*")

    untrusted = looplab("login", server.url, input="secret")
    assert (untrusted.exit_code, "untrusted certificate" in untrusted.stderr, server.seen) == (2, True, [])

    monkeypatch.setenv("SSL_CERT_FILE", "cert")
    assert looplab("login", server.url, input="secret").exit_code == 0
    assert server.seen[0]["Authorization"] == "Bearer secret"


def test_plain_http_is_for_loopback_alone():
    for address in ("http://localhost:8000", "http://127.0.0.1", "http://[::1]:81", "https://example.edu"):
        assert addresses.origin_of(f"{address.upper()}/courses/") == address
    for address in (
        "http://example.edu",
        "http://localhost.example",
        "http://localhost@example.edu",
        "https://a:b",
        "a",
    ):
        with pytest.raises(ClientError):
            addresses.origin_of(address)


@pytest.mark.parametrize("name", samples.OF_EVERY_KIND)
def test_a_handout_holds_every_blank_and_every_fact_of_the_question(school, api, name):
    shown = get(api, path_of(school.add_exercise(name, samples.OF_EVERY_KIND[name])))

    handed = " ".join("".join(lay_out(shown, "")[1].values()).replace("#", "").split())

    def texts(value):
        if isinstance(value, dict):
            return texts([each for key, each in value.items() if key != "entry"])
        return [text for each in value for text in texts(each)] if isinstance(value, list) else [value]

    facts = [text for text in texts([part["question"] for part in shown["parts"]]) if isinstance(text, str)]
    assert [text for text in facts if text not in handed] == []
