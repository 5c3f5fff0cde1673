"""Turns authors' and students' text into HTML. Nothing else in the site marks text as safe."""

import re
import shlex

import nh3
from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import JavascriptLexer, TextLexer

register = template.Library()

_SCRIPT_LANGUAGES = {"js", "mjs", "cjs", "json", "javascript"}
#: Pygments takes quadratic time over some unfinished comments and strings, so longer text is left plain.
_MAX_HIGHLIGHTED = 8_000
_QUOTED_OR_CODE = re.compile(r"(“[^“”]*”)|`([^`“”]+)`")


def _highlight(source: str, language: str, _attributes: str = "") -> str:
    lexer = JavascriptLexer if language in _SCRIPT_LANGUAGES and len(source) <= _MAX_HIGHLIGHTED else TextLexer
    return highlight(source, lexer(stripnl=False), HtmlFormatter(nowrap=True))


_MARKDOWN = MarkdownIt("commonmark", {"html": False, "highlight": _highlight}).enable("table")


@register.filter
def markdown(source: str) -> SafeString:
    attributes = {"a": {"href", "title"}, "ol": {"start"}, "span": {"class"}}
    scrollable = {tag: {"tabindex": "0"} for tag in ("pre", "table")}  # so that the keyboard can scroll them
    return mark_safe(nh3.clean(_MARKDOWN.render(source), attributes=attributes, set_tag_attribute_values=scrollable))


@register.filter
def inline_markdown(source: str) -> SafeString:
    return mark_safe(nh3.clean(_MARKDOWN.renderInline(source), tags={"code", "em", "strong"}))


@register.filter
def code_spans(feedback: str) -> SafeString:
    """Backticks, and no other Markdown. What feedback quotes is the student's own text, and is left as it is."""
    return mark_safe(_QUOTED_OR_CODE.sub(lambda found: found[1] or f"<code>{found[2]}</code>", escape(feedback)))


@register.filter
def shell_word(value: str) -> str:
    return shlex.quote(value)


@register.filter
def percent(share: float) -> str:
    """Only full marks read as 100%."""
    return f"{min(share, 0.99) if share < 1 else 1:.0%}"


@register.filter
def highlighted_lines(source: str, file_name: str) -> list[SafeString]:
    html = _highlight(source, file_name.rpartition(".")[2])
    return [mark_safe(line) for line in html.removesuffix("\n").split("\n")]


@register.filter
def words(slug: str) -> str:
    return re.sub(r"(?i)\bio\b", "I/O", slug.replace("-", " ").capitalize())


@register.filter
def kind_name(kind: str) -> str:
    return "Several parts" if kind == "parts" else words(kind)
