"""Calls one site's API. It follows no redirect, so the token goes to that origin and no other."""

import json
import re
import ssl
import time
import urllib.request
from collections.abc import Callable
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from typing import Any

from config.client.errors import ClientError, RefusedError, UnavailableError

Json = dict[str, Any]

#: Seconds before each new try.
_PAUSES = (0.5, 1, 2, 4)
_TIMEOUT = 30
_MAX_REPLY = 16 * 2**20


class Site:
    def __init__(self, origin: str, token: str, patience: float, notify: Callable[[str], None]) -> None:
        """Nothing is tried again, or waited for, more than `patience` seconds from now."""
        if not re.fullmatch(r"[!-~]{1,200}", token):
            raise ClientError(f"That is not a token. Make one at {origin}/account/tokens/")
        self.origin, self._token, self._notify = origin, token, notify
        self._deadline = time.monotonic() + patience
        self._opener = urllib.request.OpenerDirector()
        if origin.startswith("https:"):  # a proxy sees only a tunnel; over plain http it would see the token
            self._opener.add_handler(urllib.request.ProxyHandler())
            self._opener.add_handler(urllib.request.HTTPSHandler())
        else:
            self._opener.add_handler(urllib.request.HTTPHandler())

    def call(self, path: str, body: Json | None = None, key: str = "") -> Json:
        """A body is posted, and needs a `key` to make trying again safe. Raises `ClientError`."""
        pauses = iter(_PAUSES)
        while True:
            try:
                status, wait, reply = self._send(path, body, key)
            except UnavailableError:
                if not self.pause(next(pauses, None)):
                    raise
                continue
            if status < HTTPStatus.BAD_REQUEST:
                return reply
            if status == HTTPStatus.UNAUTHORIZED:
                reply["message"] = f"The token is wrong or revoked. Make a new one at {self.origin}/account/tokens/"
            refusal = RefusedError(str(reply.get("error")), str(reply.get("message")))
            if status != HTTPStatus.TOO_MANY_REQUESTS or time.monotonic() + wait > self._deadline:
                raise refusal
            self._notify(f"{refusal} Waiting.")
            time.sleep(wait)

    def pause(self, seconds: float | None) -> bool:
        """False, at once, if that would outlast our patience."""
        if seconds is None or time.monotonic() + seconds > self._deadline:
            return False
        time.sleep(seconds)
        return True

    def _send(self, path: str, body: Json | None, key: str) -> tuple[int, int, Json]:
        """The status, the seconds that the site asks us to wait, and its reply."""
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        headers |= {"Idempotency-Key": key} if key else {}
        data = None if body is None else json.dumps(body, ensure_ascii=False).encode()
        request = urllib.request.Request(f"{self.origin}/api/v1{path}", data, headers)
        try:
            with self._opener.open(request, timeout=_TIMEOUT) as response:
                wait = response.headers.get("Retry-After", "")
                return response.status, max(int(wait[:6]) if wait.isdecimal() else 0, 1), self._read(response)
        except (OSError, HTTPException) as error:
            reason = getattr(error, "reason", error)
            if isinstance(reason, ssl.SSLCertVerificationError):
                raise ClientError(f"{self.origin} has an untrusted certificate: {reason.verify_message}") from None
            reason = getattr(reason, "strerror", None) or reason
            raise UnavailableError(f"Cannot reach {self.origin}: {reason}.") from None

    def _read(self, response: HTTPResponse) -> Json:
        if 300 <= response.status < 400:
            raise ClientError(f"{self.origin} redirects elsewhere, where your token is not sent. Check the address.")
        if response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise UnavailableError(f"{self.origin} is not working just now (HTTP {response.status}).")
        text = response.read(_MAX_REPLY)
        if response.length and len(text) < _MAX_REPLY:
            raise UnavailableError(f"The reply from {self.origin} was cut short.")
        try:
            reply = json.loads(text)
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict):
            raise ClientError(f"{self.origin} does not answer as Looplab's API does (HTTP {response.status}).")
        return reply
