"""Finds the hashing that Express does unasked, for the ETag of each body that it sends."""

import re
from itertools import chain

from simulator.trace import ResponseReceived, Trace, Worked

#: The body's size in hexadecimal, and its SHA-1.
_ETAG = re.compile(r'(?:W/)?"([0-9a-f]{1,12})-[A-Za-z0-9+/]{27}"')
_SHA1 = re.compile(r"digest=sha1 bytes=(\d+)")


def own_work(trace: Trace) -> list[Worked]:
    """All synchronous work but that. Stacks hold no frame of a package, so each ETag is matched to a hash by size."""
    work: dict[int, Worked] = {}  # by index
    hashes: dict[int, list[list[int]]] = {}  # by size: the steps of each hash that no response has claimed
    latest: dict[int, list[int]] = {}  # by thread: the steps of the hash that its last work was part of
    claimed: list[list[int]] = []
    for index, event in enumerate(trace):
        if isinstance(event, Worked):
            work[index], steps = event, latest.pop(event.thread, None)
            if event.api != "crypto.createHash" or not (sha1 := _SHA1.fullmatch(event.parameters)):
                continue
            if size := int(sha1[1]):
                latest[event.thread] = [index]
                hashes.setdefault(size, []).append(latest[event.thread])
            elif steps and (work[steps[0]].cause, work[steps[0]].stack) == (event.cause, event.stack):
                steps.append(index)  # a large body's digest is a step of its own
        elif isinstance(event, ResponseReceived):
            etag = _ETAG.fullmatch(dict(event.headers).get("etag", ""))
            if etag and (unclaimed := hashes.get(int(etag[1], 16))):
                claimed.append(unclaimed.pop())
    unasked = set(chain.from_iterable(claimed))
    return [event for index, event in work.items() if index not in unasked]
