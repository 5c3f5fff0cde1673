"""`looplab login`, `fetch` and `submit`: working on a site's exercise in one's own editor."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from config.client import credentials
from config.client.addresses import exercise_path, origin_of
from config.client.errors import ClientError, RefusedError, UnavailableError
from config.client.folder import Folder, Record
from config.client.site import Json, Site
from config.commands.verdict_text import describe, plain

_PATIENCE = 10
_FIRST_POLL, _SLOWEST_POLL = 0.05, 2


class Exit(IntEnum):
    CORRECT = 0
    WRONG = 1
    REFUSED = 2
    NO_VERDICT_YET = 3
    TRY_AGAIN = 4


def login(site: Annotated[str, typer.Argument(help="The site's address, as your browser shows it.")]) -> None:
    """Save an API token for a site. It is asked for, or read from standard input."""
    with _one_line():
        origin = origin_of(site)
        prompt = f"Paste a token from {origin}/account/tokens/ (it stays unseen)"
        token = (typer.prompt(prompt, hide_input=True) if sys.stdin.isatty() else sys.stdin.readline(1000)).strip()
        Site(origin, token, _PATIENCE, _tell).call("/courses")
        credentials.save(origin, token)
    typer.echo(f"The token for {origin} is saved. Get an exercise with: looplab fetch ADDRESS")


def fetch(
    address: Annotated[str, typer.Argument(help="Of the exercise's page. Leave it out to refresh this folder.")] = "",
    folder: Annotated[Path | None, typer.Argument(help="By default, one named after the exercise.")] = None,
) -> None:
    """Put an exercise's files and questions in a folder. Files that you have changed are kept."""
    from config.client.handout import lay_out

    with _one_line():
        target = Folder(folder or Path(_slug(address))) if address else Folder.around(Path())
        before = target.record() if target.has_exercise else None
        address = address or (before.address if before else "")
        if before and (origin_of(before.address), _slug(before.address)) != (origin_of(address), _slug(address)):
            raise ClientError(f"{target.root} holds another exercise. Choose another folder.")
        exercise = _site(address, _PATIENCE).call(exercise_path(address))
        parts, files = lay_out(exercise, address)
        record = Record(address, exercise["variant"], exercise["title"], parts)
        if before:
            record.sent, record.key = before.sent, before.key
        kept = target.fill(record, files)
        typer.echo(plain(f"{record.title} ({_terms(exercise)}) is in {target.root}. Start with its README.md."))
        if kept:
            typer.echo(plain(f"Kept as you changed them: {', '.join(kept)}."))


def submit(
    folder: Annotated[Path, typer.Argument(help="One that `looplab fetch` made, or a folder in it.")] = Path(),
    wait: Annotated[int, typer.Option(min=0, max=86400, help="The most seconds to wait for the verdict.")] = 120,
    as_json: Annotated[bool, typer.Option("--json", help="Print the submission and its verdict as JSON.")] = False,
) -> None:
    """Submit the answer in a folder, and print its verdict. Running it again never submits the same answer twice.

    Exits with 0 if it is correct, 1 if wrong, 2 if refused, 3 if saved but not yet judged, 4 to try again.
    """
    from config.client import answers

    with _one_line(as_json):
        source = Folder.around(folder)
        record = source.record()
        site, answer = _site(record.address, wait), answers.read(source, record)
        path, key = f"/variants/{int(record.variant)}/submissions", source.key_for(record, answer)
        submission = _awaited(site, site.call(path, {"answer": answer}, key))
        if submission["state"] == "failed":
            record.sent = ""  # so that the next run submits it anew
            source.save(record)
        verdict, (code, note) = submission["verdict"], _outcome(submission)
        if as_json:
            typer.echo(json.dumps(submission))
        else:
            lines = "\n".join([*(describe(record.title, verdict) if verdict else ()), note]).rstrip()
            typer.echo(f"{lines}\n\n{site.origin}/submissions/{int(submission['id'])}/")
    raise typer.Exit(code)


def _site(address: str, patience: float) -> Site:
    origin = origin_of(address)
    return Site(origin, credentials.token_for(origin), patience, _tell)


def _slug(address: str) -> str:
    origin_of(address)
    return exercise_path(address).rpartition("/")[2]


def _terms(exercise: Json) -> str:
    if not (standing := exercise["standing"]):
        return "practice"
    left = "no limit" if standing["attempts_left"] is None else standing["attempts_left"]
    return f"{exercise['assignment']}; {standing['closed'] or f'attempts left: {left}'}"


def _awaited(site: Site, submission: Json) -> Json:
    """As it last stood. It is saved by now, so losing touch with the site is no failure."""
    pause = _FIRST_POLL
    while submission["state"] in ("queued", "running") and site.pause(pause):
        try:
            submission = site.call(f"/submissions/{int(submission['id'])}")
        except ClientError as error:
            _tell(str(error))
            break
        pause = min(pause * 1.5, _SLOWEST_POLL)
    return submission


def _outcome(submission: Json) -> tuple[Exit, str]:
    if submission["state"] == "failed":
        return Exit.TRY_AGAIN, "Looplab could not grade this answer. It cost no attempt. Submit it again."
    if submission["state"] != "graded":
        return Exit.NO_VERDICT_YET, "Your answer is saved, and is still being graded. Run this again for its verdict."
    if not (verdict := submission["verdict"]):
        return Exit.NO_VERDICT_YET, "Your answer is saved. Its score and feedback are not shown yet."
    code = {"correct": Exit.CORRECT, "wrong": Exit.WRONG}.get(verdict["status"], Exit.NO_VERDICT_YET)
    return code, "" if verdict["parts"] else "Its feedback is not shown yet."


def _tell(message: str) -> None:
    typer.echo(plain(message), err=True)


@contextmanager
def _one_line(as_json: bool = False) -> Iterator[None]:
    def fail(status: Exit, code: str, message: str) -> NoReturn:
        _tell(message)
        if as_json:
            typer.echo(json.dumps({"error": code, "message": message}))
        raise typer.Exit(status)

    try:
        yield
    except RefusedError as error:
        advice = " Run `looplab fetch` in its folder." if error.code == "changed" else ""
        fail(Exit.TRY_AGAIN if error.code == "too_fast" else Exit.REFUSED, error.code, f"{error}{advice}")
    except UnavailableError as error:
        fail(Exit.TRY_AGAIN, "unavailable", f"{error} It is safe to run this again.")
    except ClientError as error:
        fail(Exit.REFUSED, "not_sent", str(error))
    except OSError as error:
        fail(Exit.REFUSED, "not_sent", f"Cannot use {error.filename or 'the folder'}: {error.strerror}.")
    except (KeyError, TypeError, ValueError, AttributeError) as error:  # JSON of another shape than we know
        fail(Exit.REFUSED, "bad_reply", f"Cannot read the site's reply or the folder's record: {error!r}.")
