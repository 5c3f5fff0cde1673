from courses.templatetags.text import highlighted_lines


def test_highlighting_keeps_line_numbers_through_blank_lines_and_long_comments():
    lines = highlighted_lines("\n/* one\ntwo */\nlet x;\n", "main.js")

    assert len(lines) == 4
    assert lines[2] == '<span class="cm">two */</span>'


def test_very_long_code_is_escaped_but_not_highlighted():
    assert highlighted_lines("let <b>;\n" * 5000, "main.js") == ["let &lt;b&gt;;"] * 5000
