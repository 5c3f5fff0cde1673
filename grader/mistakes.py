"""Explains the first line at which a claimed output departs from what the program can print."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from difflib import get_close_matches

from grader.diagnosis import diagnose
from grader.explain import SOURCES, why_later
from grader.material import Material
from grader.outcomes import printed
from grader.quoting import Quoter
from grader.typed_lines import tidy
from grader.verdict import Feedback, Mark, Replay
from simulator.results import Match, Run
from simulator.trace import Line


def first_impossible(
    material: Material, lines: Sequence[str], match: Match, known: Collection[str], quote: Quoter
) -> Feedback:
    """`known` holds every line that the program can print. The line that belongs there is not given away."""
    index, run = match.matched, match.closest.run
    to_come = printed(run, tidy)[index:]
    replay = replay_before(run, to_come[0]) if to_come else Replay(run.schedule, len(run.trace) - 1)
    base = Feedback(Mark.FAIL, "", output=quote.output(lines), output_line=index + 1, replay=replay)
    if index == len(lines):
        message = f"Line {index + 1} is missing: your answer is right so far, but the program prints more."
        details = tuple(f"The next line is printed by {SOURCES[line.queue]}." for line in to_come[:1])
        return replace(base, message=message, details=details)

    typed = lines[index]
    base = replace(base, message=f"Line {index + 1} is the first impossible one: {quote.line(typed)} cannot come here.")
    if later := next((line for line in to_come if tidy(line.text) == typed), None):
        if tidy(to_come[0].text) in lines[index:]:
            return out_of_order(material, run, to_come[0], later, base, quote)
        why = why_later(run.trace, to_come[0], later, quote)
        return replace(base, details=("Your answer leaves out a line that comes before it.", *why))
    if typed in lines[:index]:
        reason = "A run that begins like this has already printed that, and does not print it again."
    elif not to_come:
        reason = "The program prints nothing more."
    elif typed not in known and get_close_matches(typed[:200].lower(), map(str.lower, known), n=1, cutoff=0.8):
        reason = "The program prints a line much like it. Check its values, spelling and punctuation."
    else:
        reason = "The program does not print that line, here or later."
    return replace(base, details=(reason,))


def out_of_order(material: Material, run: Run, first: Line, later: Line, base: Feedback, quote: Quoter) -> Feedback:
    """`base`, with why `later` cannot come before `first` and what expecting so suggests."""
    tag = diagnose(run.trace, first, later, material.program.files)
    return replace(base, details=why_later(run.trace, first, later, quote), misconception=tag)


def replay_before(run: Run, line: Line) -> Replay:
    """The last step before the line is printed, so that showing the run that far does not give the line away."""
    return Replay(run.schedule, line.event - 1)
