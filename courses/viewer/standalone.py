"""The viewer, its fonts and one document in a single HTML file, which loads nothing else."""

import hashlib
import html
import json
import re
from base64 import b64encode
from pathlib import Path
from string import Template

from courses.viewer.document import Json
from simulator import assets

_HERE = Path(__file__).parent


def standalone_page(title: str, document: Json) -> str:
    built = assets.build(_HERE.parent / "browser")

    def embed(font: re.Match[str]) -> str:
        return f"url(data:font/woff2;base64,{b64encode((built / font[1]).read_bytes()).decode()})"

    script = (built / "viewer.js").read_text(encoding="utf-8")
    style = re.sub(r'url\("(.+?\.woff2)"\)', embed, (built / "standalone.css").read_text(encoding="utf-8"))
    return Template((_HERE / "standalone.html").read_text(encoding="utf-8")).substitute(
        title=html.escape(title),
        script=script,
        script_hash=_hash(script),
        style=style,
        style_hash=_hash(style),
        # Without a "<", nothing in the program or its output can end the element that holds it.
        document=json.dumps(document, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _hash(text: str) -> str:
    return f"sha256-{b64encode(hashlib.sha256(text.encode()).digest()).decode()}"
