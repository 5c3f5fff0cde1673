"""`looplab serve` as a user runs it, and a student who visits it without JavaScript."""

import os
import re
import signal
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode, urljoin, urlsplit

from celery.platforms import set_pdeathsig

from tests.course import built_in
from tests.servers import wait_for

PROJECT = Path(__file__).parent.parent
LOOPLAB = (sys.executable, "-m", "config")

PREDICTION = "/courses/node/exercises/now-or-later/"
PREDICTION_FOLDER = built_in("now-or-later")
CODE = "/courses/node/exercises/the-missed-event/"
CODE_FOLDER = built_in("the-missed-event")
SOLUTION = (CODE_FOLDER / "solution/main.js").read_text()
#: It uses all the fuel that an answer may.
SLOW = "for (let i = 1; i < 1e12; i++) Math.sqrt(i);"
#: It takes nearly all the memory that an answer may, and keeps it for a while.
GREEDY = f"const kept = Array.from({{ length: 18 }}, () => new Uint8Array(1e7).fill(1)); {SLOW}"


class Site:
    def __init__(self, folder, looplab=LOOPLAB, cwd=PROJECT, **variables):
        self._looplab, self._cwd, self._log = looplab, cwd, folder / "serve.log"
        inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        self._env = {**inherited, "LOOPLAB_DATA": str(folder / "data"), "LOOPLAB_WORKERS": "2", **variables}
        self.passwords = {}

    @property
    def output(self):
        return self._log.read_text()

    @contextmanager
    def running(self):
        with self._log.open("w") as log:
            command = [*self._looplab, "serve", "--port", "0"]
            self.process = subprocess.Popen(command, cwd=self._cwd, env=self._env, stdout=log, stderr=log)
        try:
            wait_for(lambda: "is running at" in self.output or self.process.poll() is not None, "the site")
            assert self.process.poll() is None, self.output
            self.url = re.search(r"is running at (\S+)", self.output)[1]
            self.link = re.search(r"no password: (\S+)|$", self.output)[1]
            self.passwords |= dict(re.findall(r"^  (\w+) +(\S+)$", self.output, re.MULTILINE))
            yield self
        finally:
            self.process.send_signal(signal.SIGINT)
            self.process.wait()
            print(self.output)

    def start(self, *command):
        """Any program, with this site's variables and log, in a process group of its own."""
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                command,
                cwd=self._cwd,
                env=self._env,
                stdout=log,
                stderr=log,
                process_group=0,
                preexec_fn=lambda: set_pdeathsig("SIGKILL"),  # in case the tests are killed
            )

    def run(self, *arguments):
        command = [*self._looplab, *map(str, arguments)]
        return subprocess.run(command, cwd=self._cwd, env=self._env, capture_output=True, text=True, timeout=120)

    def python(self, code):
        """Runs code against the site's database, with the models imported, and returns what it prints."""
        done = self.run("manage", "shell", "--verbosity=0", "--command", code)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def add_user(self, name):
        self.passwords[name] = self.run("manage", "add_user", name).stdout.split()[-1]

    def visitor(self, name="student"):
        visitor = Visitor(self.url)
        visitor.post("/account/sign-in/", login=name, password=self.passwords[name])
        return visitor

    def descendants(self, parent=None):
        """The command line of every process under `parent`, or under the site, by id. Parents come first."""
        found = {}
        for pid, (ppid, command) in processes().items():
            if ppid == (parent or self.process.pid):
                found |= {pid: command} | self.descendants(pid)
        return found

    def service(self, word):
        return next((pid for pid, command in self.descendants().items() if word in command.split()), None)


def processes():
    table = subprocess.check_output(["ps", "-A", "-ww", "-o", "pid=,ppid=,stat=,args="], text=True)
    rows = (line.split(maxsplit=3) for line in table.splitlines())
    return {int(pid): (int(ppid), command) for pid, ppid, state, command in rows if not state.startswith("Z")}


class Visitor:
    def __init__(self, url):
        self._url = url
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        )

    def get(self, path):
        with self._opener.open(urljoin(self._url, path), timeout=60) as response:
            return response.read().decode()

    def post(self, path, **fields):
        """Fills in the page's form, and returns the path that the site leads to."""
        return self.send(path, self.hidden_fields(path) | fields)

    def hidden_fields(self, path):
        return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', self.get(path)))

    def send(self, path, fields):
        with self._opener.open(urljoin(self._url, path), urlencode(fields).encode(), timeout=60) as response:
            return urlsplit(response.url).path

    def submit_code(self, source, path=CODE):
        return self.post(path, **{"main:file:main.js": source})

    def verdict(self, submission):
        """Waits for "correct", "wrong", "undecided" or "failed"."""
        pattern = re.compile(r'class="verdict (?!pending)([\w-]+)')
        return wait_for(lambda: pattern.search(self.get(f"{submission}result/")), "a verdict")[1]
