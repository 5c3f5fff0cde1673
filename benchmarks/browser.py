"""A student's browser, as the server sees it: it posts the form as htmx does, and asks again when the reply says to."""

import html
import re
import time
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import grader
from courses.drafts import Draft

_HIDDEN = re.compile(r'type="hidden" name="(\w+)" value="([^"]*)"')
_FOLLOW_UP = re.compile(r'hx-get="([^"]+)"\s+hx-trigger="(?:load|every (\d+)ms)"')
_PENDING = 'class="verdict pending"'
_PATIENCE_SECONDS = 120


class PageError(Exception):
    pass


class Browser:
    def __init__(self, url: str, cookies: dict[str, str]) -> None:
        self._address, self._cookies = urlsplit(url), cookies
        self._path = self._shown = ""
        self.requests = 0

    def open(self, path: str) -> None:
        self._path, self._shown = path, self._fetch(path, is_htmx=False)

    def submit(self, answer: grader.Answer) -> None:
        """Returns when the verdict is on the page."""
        form = {**dict(_HIDDEN.findall(self._shown)), **Draft.from_answer(answer).fields}
        shown, give_up = self._fetch(self._path, urlencode(form, doseq=True)), time.monotonic() + _PATIENCE_SECONDS
        while _PENDING in shown:
            shown = self._follow(_FOLLOW_UP.search(shown), give_up)
        if not re.search(r'class="verdict (?!failed)', shown):
            raise PageError("The page shows no verdict.")
        self._shown = shown

    def load_replays(self, *, presses: bool) -> None:
        """A verdict that names a run has the page ask for that run, or in a rush offer a button for it."""
        give_up = time.monotonic() + _PATIENCE_SECONDS
        shown = self._shown.replace('hx-trigger="click"', 'hx-trigger="load"') if presses else self._shown
        for asking in _FOLLOW_UP.finditer(shown):
            while asking:
                asking = _FOLLOW_UP.search(shown := self._follow(asking, give_up))
            if "could not replay" in shown:
                raise PageError("A replay failed.")

    def _follow(self, asking: re.Match[str], give_up: float) -> str:
        if time.monotonic() > give_up:
            raise PageError(f"Still waiting after {_PATIENCE_SECONDS} s.")
        time.sleep(int(asking[2] or 0) / 1000)
        return self._fetch(html.unescape(asking[1]))

    def _fetch(self, path: str, form: str | None = None, is_htmx: bool = True) -> str:
        """Each request has a connection of its own, as behind a proxy."""
        headers = {"Cookie": "; ".join(map("=".join, self._cookies.items()))}
        if is_htmx:
            headers["HX-Request"] = "true"
        if form:
            headers |= {"Content-Type": "application/x-www-form-urlencoded", "Origin": f"http://{self._address.netloc}"}
        self.requests += 1
        connection = HTTPConnection(self._address.netloc, timeout=_PATIENCE_SECONDS)
        try:
            connection.request("POST" if form else "GET", path, form, headers)
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        if response.status >= 300:
            raise PageError(f"{path} answered {response.status}.")
        for header in response.headers.get_all("Set-Cookie", ()):
            self._cookies |= {name: cookie.value for name, cookie in SimpleCookie(header).items()}
        return text
