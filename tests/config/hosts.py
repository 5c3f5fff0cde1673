"""The services of compose.yaml without containers. Each has a data folder of its own, as if on another host."""

import json
import os
import secrets
import shlex
import signal
import urllib.request
from contextlib import contextmanager, suppress
from urllib.error import HTTPError

import yaml

from tests.live_site import LOOPLAB, PROJECT, Site, Visitor
from tests.servers import free_port, is_listening, wait_for

COMPOSE = yaml.safe_load((PROJECT / "compose.yaml").read_text())
SERVICES = {name: service for name, service in COMPOSE["services"].items() if "build" in service}
ONE_ATTEMPT = "/courses/node/assignments/once/copy/"
PASSWORD = "a password for the tests"
METRICS_TOKEN = "for-prometheus"


class Hosts:
    def __init__(self, folder, database, redis):
        self.folder, self.database, self.redis, self._port = folder, database, redis, free_port()
        self.url = f"http://127.0.0.1:{self._port}"
        self.variables = {
            "LOOPLAB_DATABASE_URL": database.url,
            "LOOPLAB_REDIS_URL": redis.url,
            "LOOPLAB_SECRET_KEY": secrets.token_urlsafe(48),
            "LOOPLAB_URL": self.url,
        }
        assert self.variables.keys() == COMPOSE["x-looplab"]["environment"].keys()
        self.variables |= {"LOOPLAB_LOG": "json", "LOOPLAB_METRICS_TOKEN": METRICS_TOKEN, "LOOPLAB_WEB_WORKERS": "1"}
        self.variables |= {"LOOPLAB_GRADING_TIMEOUT": "6", "LOOPLAB_WORKER_MEMORY": "250"}
        self._hosts, self._students = {}, (f"student{number}" for number in range(40))

    def __getitem__(self, name):
        if name not in self._hosts:
            (self.folder / name).mkdir()
            self._hosts[name] = Site(self.folder / name, **self.variables)
        return self._hosts[name]

    @contextmanager
    def running(self):
        self["admin"].python(
            "import simulator; simulator.warm_up()\n"  # so that no worker compiles, within its small allowance
            "from courses import publishing\n"
            "from django.contrib.auth.hashers import make_password\n"
            "from django.core.management import call_command\n"
            "call_command('prepare')\n"
            f"course, password = Course.objects.get(), make_password({PASSWORD!r})\n"
            "copy = course.exercises.create(slug='copy', unit='copies', position=999)\n"
            "publishing.publish(copy, course.exercises.get(slug='the-missed-event').current.content)\n"
            "call_command('add_assignment', 'Once', 'copy', due='2999-01-01 12:00', attempts=1)\n"
            "for number in range(40):\n"
            "    user = User.objects.create(username=f'student{number}', password=password)\n"
            "    course.enrolments.create(user=user, role='student')"
        )
        try:
            for name in SERVICES:
                self.start(name)
            student = self.student()
            assert student.verdict(student.submit_code("// is everything up?")) == "wrong"
            yield self
        finally:
            for name, host in self._hosts.items():
                if hasattr(host, "process"):
                    self.kill(name)

    def start(self, name):
        _looplab, *arguments = shlex.split(SERVICES[name]["command"])
        self[name].start(*LOOPLAB, *arguments, "--host=127.0.0.1", f"--port={self._port}")
        if name == "web":
            wait_for(lambda: is_listening(self._port), "the web server")

    def kill(self, name):
        if self[name].process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self[name].process.pid, signal.SIGKILL)
            self[name].process.wait()
        if name == "web":
            wait_for(lambda: not is_listening(self._port), "the port")

    @contextmanager
    def frozen(self, name):
        os.killpg(self[name].process.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.killpg(self[name].process.pid, signal.SIGCONT)

    def student(self):
        """A new one each time."""
        visitor = Visitor(self.url)
        visitor.post("/account/sign-in/", login=next(self._students), password=PASSWORD)
        return visitor

    def log(self, name):
        return [json.loads(line) for line in self[name].output.split("\n")[:-1] if line.startswith("{")]

    def probe(self, path, **headers):
        """The status and text, for a caller with no session."""
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            response = opener.open(urllib.request.Request(self.url + path, headers=headers), timeout=60)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()

    def metrics(self):
        _, text = self.probe("/metrics", Authorization=f"Bearer {METRICS_TOKEN}")
        return {name: float(value) for name, value in (line.split() for line in text.splitlines() if line[0] != "#")}


def id_of(submission):
    return int(submission.strip("/").rpartition("/")[2])
