"""Keeps each site's token in the user's own configuration folder, under the origin that it was given for."""

from pathlib import Path
from urllib.parse import quote

import platformdirs

from config.client.errors import ClientError
from config.client.writing import write_whole


def folder() -> Path:
    return platformdirs.user_config_path("looplab") / "tokens"


def save(origin: str, token: str) -> None:
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(_file(origin), token)


def token_for(origin: str) -> str:
    try:
        return _file(origin).read_text(errors="replace").strip()
    except FileNotFoundError:
        raise ClientError(f"You have no token for {origin}. If it is your site, run: looplab login {origin}") from None


def _file(origin: str) -> Path:
    return folder() / quote(origin, safe="")
