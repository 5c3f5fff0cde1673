from django.template.loader import render_to_string

from courses.templatetags.text import code_spans, highlighted_lines


def test_highlighting_keeps_line_numbers_through_blank_lines_and_long_comments():
    lines = highlighted_lines("\n/* one\ntwo */\nlet x;\n", "main.js")

    assert len(lines) == 4
    assert lines[2] == '<span class="cm">two */</span>'


def test_very_long_code_is_escaped_but_not_highlighted():
    assert highlighted_lines("let <b>;\n" * 5000, "main.js") == ["let &lt;b&gt;;"] * 5000


def test_feedback_shows_code_but_leaves_what_it_quotes_as_text():
    shown = code_spans("`a<b` is not “`<i>` *x*”.")

    assert shown == "<code>a&lt;b</code> is not “`&lt;i&gt;` *x*”."


def test_the_command_that_is_shown_can_be_pasted_into_a_shell():
    run = {"env": {"FILES": "good <broken>", "SIZE": "2"}, "entry": "main.js", "cores": 1}

    shown = render_to_string("courses/parts/command.html", {"run": run})

    assert "<code>FILES=&#x27;good &lt;broken&gt;&#x27; SIZE=2 node main.js</code>" in shown
