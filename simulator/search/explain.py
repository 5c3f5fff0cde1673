"""Say, in a student's words, how a schedule departs from the likely one."""

from collections.abc import Iterable
from enum import Enum

from simulator.kernel.clock import Race
from simulator.kernel.logging_clock import Bias
from simulator.recorder import Task
from simulator.trace import Queue


class Look(Enum):
    """A moment at which a loop looks for work: one side of most races."""

    FIRST_TIMERS = "first timers"
    TIMERS = "timers"
    POLL = "poll"
    ALARM = "alarm"


_FOUND = {
    Look.FIRST_TIMERS: "A millisecond or more passed before the loop started, so {what} was already due.",
    Look.TIMERS: "The loop reached its timers a little later, so {what} was already due.",
    Look.POLL: "{What} was already waiting when the loop polled.",
    Look.ALARM: "{What} was ready before the loop woke up for its next timer.",
}
_MISSED = {
    Look.FIRST_TIMERS: "When the loop started, {what} was not due yet.",
    Look.TIMERS: "{What} was not quite due when the loop looked at its timers, so it waited a turn.",
    Look.POLL: "{What} was not ready yet when the loop polled, so it waited a turn.",
    Look.ALARM: "{What} took so long that the next timer came first.",
}
_OVERTAKES: dict[Queue | None, str] = {
    Queue.TIMER: "the clock had moved on by the time {loser} was started, so {winner} fell due first.",
    Queue.IO: "on the thread pool, {winner} got ahead of {loser}.",
    Queue.MESSAGE: "{winner} arrived before {loser}.",
}
_CAME_FIRST = "{winner} came before {loser}."


def explain(departures: Iterable[Race | None], entry: str) -> tuple[str, ...]:
    """Each race names its two sides in their likely order; this schedule has them the other way round."""
    return tuple(dict.fromkeys(_sentence(race).replace(f" of {entry}", "") for race in departures if race))


def _sentence(race: Race) -> str:
    if isinstance(race.first, Look):
        template, what = _FOUND[race.first], str(race.second)
    elif isinstance(race.second, Look):
        template, what = _MISSED[race.second], str(race.first)
    else:
        first, second = (side.queue if isinstance(side, Task) else None for side in race)
        template = _OVERTAKES.get(first, _CAME_FIRST) if first is second else _CAME_FIRST
        winner, loser = str(race.second), str(race.first)
        if winner == loser and isinstance(race.first, Task) and isinstance(race.second, Task):  # made by one line
            turns = ("a later", "an earlier") if race.second.id > race.first.id else ("an earlier", "a later")
            winner, loser = f"{turns[0]} {winner.removeprefix('the ')}", f"{turns[1]} one"
        return _capital(template.format(winner=winner, loser=loser))
    return template.format(what=what, What=_capital(what))


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def explain_bias(bias: Bias) -> tuple[str, ...]:
    return (
        f"The program reads the clock, and everything took {'longer' if bias.value[0] else 'less time'} than usual.",
    )


def explain_seed() -> tuple[str, ...]:
    return ("The program drew other random numbers.",)
