"""The editor's form as a browser would post it."""

from html.parser import HTMLParser

ROOT = "/courses/js/authoring/"
ORDER = f"{ROOT}exercises/order/"


class _Form(HTMLParser):
    def __init__(self):
        super().__init__()
        self.fields, self._open, self._name = {}, [], None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("form", "template"):
            self._open.append(given.get("id"))
        if self._open != ["draft"]:
            return
        if tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.fields.setdefault(given["name"], []).append(given.get("value", ""))
        elif tag in ("textarea", "select"):
            self._name = given["name"]
            self.fields.setdefault(self._name, []).append("")
        elif tag == "option" and "selected" in given:
            self.fields[self._name][-1] = given["value"]

    def handle_data(self, data):
        if self._name and self.lasttag == "textarea":
            self.fields[self._name][-1] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        if tag in ("form", "template"):
            self._open.pop()
        elif tag in ("textarea", "select"):
            self._name = None


def form_on(client, url):
    parser = _Form()
    parser.feed(client.get(url).text)
    assert "base" in parser.fields
    return parser.fields


def save(client, url, **changes):
    return client.post(url, form_on(client, url) | changes)
