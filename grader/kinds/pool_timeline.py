"""pool-timeline: the student works out where and when the thread pool runs each call."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import ClassVar, Literal, Self

from pydantic import Field, model_validator

from grader import credit
from grader.answer import PartAnswer
from grader.blanks import Blank, Entry, Question, letter
from grader.errors import Problem
from grader.material import Material
from grader.misconceptions import Misconception
from grader.outcomes import MS, cut_short, likely_run
from grader.pool_calls import Call, calls_of, is_named
from grader.quoting import Quoter
from grader.report import Report
from grader.spec import Spec
from grader.verdict import Feedback, Mark, PartResult, Replay
from simulator.results import Run
from simulator.trace import Phase

_MAX_CALLS = 16

Asked = Literal["place", "start", "callback"]


@dataclass(frozen=True)
class PoolCall:
    """A call that uses the pool. Each blank is None unless it is asked; `thread` and `wave` are asked together."""

    id: str  # "A", "B"
    api: str
    parameters: str
    place: str  # "main.js, line 4"; empty if that is hidden
    cost_ms: float  # on a free core, over all its trips
    trips: int
    thread: Blank | None = None  # options "1" to the pool's size. The threads are alike, so any numbering is right
    wave: Blank | None = None  # options from "1": it is its thread's first job, its second, and so on
    start: Blank | None = None  # in ms
    callback: Blank | None = None  # in ms


@dataclass(frozen=True)
class TimelineQuestion(Question):
    kind: ClassVar[str] = "pool-timeline"

    calls: tuple[PoolCall, ...]  # in the order of their lines; those of one line in the order they are made
    pool_size: int
    tolerance_ms: float  # how far off a time may be
    smallest_pool: Blank | None = None  # its label states the deadline

    @property
    def blanks(self) -> tuple[Blank, ...]:
        of_calls = (blank for call in self.calls for blank in (call.thread, call.wave, call.start, call.callback))
        return tuple(filter(None, (*of_calls, self.smallest_pool)))


class PoolTimeline(Spec[TimelineQuestion]):
    """The student works out the pool's schedule from the costs of its jobs."""

    kind: Literal["pool-timeline"]
    ask_for: tuple[Asked, ...] = Field(
        ("place",), description="Of each call: its thread and wave, when it starts, or when its callback runs."
    )
    of: str = Field("*", description="Ask only about calls of this API, such as `fs` or `crypto.pbkdf2`.")
    deadline_ms: float | None = Field(None, gt=0, description="Ask for the smallest pool that ends them by then.")
    tolerance_ms: float = Field(10, ge=1, description="How far off a time may be. Times this close are a tie.")

    question_type: ClassVar = TimelineQuestion

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not (self.ask_for or self.deadline_ms):
            raise ValueError("Give `ask_for` or `deadline_ms`.")
        return self

    def ask(self, material: Material, chance: Random) -> TimelineQuestion:
        calls, quote = _listed(likely_run(material.program)), Quoter(material)
        size = next((call.first.pool_size for call in calls.values()), 0)
        shown = []
        for id_, call in calls.items():
            queued = call.queued
            place = quote.place(reversed(queued.stack)).strip(" ()")  # the outermost call tells those of a helper apart
            entry = PoolCall(id_, queued.api, queued.parameters, place, round(call.cost / MS, 1), len(call.trips))
            shown.append(self._with_blanks(entry, min(size, len(calls)), len(calls)) if self._asks(call) else entry)
        subject = "callback" if self.of == "*" else f"{self.of} callback"
        label = f"The smallest pool with which every {subject} has run by {self.deadline_ms or 0:g} ms"
        smallest = Blank("smallest-pool", label, Entry.NUMBER, unit="threads") if self.deadline_ms else None
        return TimelineQuestion(tuple(shown), size, self.tolerance_ms, smallest)

    def grade(self, material: Material, question: TimelineQuestion, answer: PartAnswer) -> PartResult:
        run = likely_run(material.program)
        calls = _listed(run)
        if [call.queued.api for call in calls.values()] != [call.api for call in question.calls]:
            return PartResult.cannot_tell("The program has changed since this question was made.")
        judge = _Judge(run, calls, question.tolerance_ms * MS, material.program.cores)
        results = []
        for shown in sorted(question.calls, key=lambda each: calls[each.id].first.time):
            if shown.thread and shown.wave:
                results.append(judge.place(shown.id, shown.thread, shown.wave, answer))
            results += [
                judge.time(shown.id, blank, blank is shown.start, answer)
                for blank in (shown.start, shown.callback)
                if blank
            ]
        if question.smallest_pool:
            results.append(self._judge_size(material, question.smallest_pool, answer))
        mistakes = list(filter(None, results))
        if not mistakes:
            return PartResult.scored(1, Feedback(Mark.PASS, "Right. This is how the pool runs them."))
        return PartResult.scored(
            1 - len(mistakes) / len(results), mistakes[0], credit.tally(len(mistakes), len(results))
        )

    def right_answer(self, material: Material, question: TimelineQuestion) -> PartAnswer:
        calls = _listed(likely_run(material.program))
        filled = [(question.smallest_pool, self._smallest(material))] if question.smallest_pool else []
        waves: Counter[int] = Counter()
        for shown in sorted(question.calls, key=lambda each: calls[each.id].first.time):
            call = calls[shown.id]
            waves[thread := call.first.pool_thread] += 1
            values = (
                list(waves).index(thread) + 1,
                waves[thread],
                round(call.first.time / MS),
                round(call.callback.time / MS),
            )
            blanks = shown.thread, shown.wave, shown.start, shown.callback
            filled += [(blank, value) for blank, value in zip(blanks, values, strict=True) if blank]
        return PartAnswer(blanks={blank.id: str(value) for blank, value in filled})

    def audit(self, material: Material, question: TimelineQuestion) -> Report:
        run, entry = likely_run(material.program), material.program.entry
        calls = calls_of(run.trace)
        if cut_short(run) or run.crash:
            return Report((Problem(entry, f"It does not run to its end: {run.stopped or run.crash}"),))
        if not 1 <= len(calls) <= _MAX_CALLS:
            return Report((Problem(entry, f"It makes {len(calls)} calls on the pool. Make from 1 to {_MAX_CALLS}."),))
        if not any(map(self._asks, calls)):
            return Report((material.problem(("of",), "The program makes no such call."),))
        return Report((*self._unclear(material, calls), *self._unclear_deadline(material)))

    def _asks(self, call: Call) -> bool:
        return is_named(call.queued.api, self.of)

    def _with_blanks(self, call: PoolCall, threads: int, waves: int) -> PoolCall:
        def blank(name: str, most: int = 0) -> Blank:
            id_, label = f"{call.id}.{name}", f"{call.id}: {name}"
            options = tuple(str(number + 1) for number in range(most))
            return Blank(id_, label, Entry.ONE, options) if most else Blank(id_, label, Entry.NUMBER, unit="ms")

        if "place" in self.ask_for:
            call = replace(call, thread=blank("thread", threads), wave=blank("wave", waves))
        start = blank("start") if "start" in self.ask_for else None
        return replace(call, start=start, callback=blank("callback") if "callback" in self.ask_for else None)

    def _ends(self, material: Material) -> Iterator[float]:
        """When the last callback that is asked about runs, in ms, with a pool of 1, of 2, and so on."""
        for size in range(1, len(_listed(likely_run(material.program))) + 1):
            yield self._end(material, size)

    def _end(self, material: Material, size: int) -> float:
        calls = calls_of(likely_run(replace(material.program, pool_size=size)).trace)
        return max((call.callback.time / MS for call in calls if self._asks(call)), default=0)

    def _smallest(self, material: Material) -> int:
        return next((size for size, end in enumerate(self._ends(material), 1) if end <= (self.deadline_ms or 0)), 0)

    def _judge_size(self, material: Material, blank: Blank, answer: PartAnswer) -> Feedback | None:
        smallest, given = self._smallest(material), blank.number(answer)
        if given == smallest:
            return None
        if given is None or given < 1 or given % 1:
            return Feedback(Mark.FAIL, "The smallest pool needs a whole number of threads.", blank=blank.id)
        if given > smallest:
            why = "Count the waves that fit before the deadline, and then the threads that so many waves need."
            return Feedback(Mark.FAIL, f"A pool of fewer than {given:g} meets the deadline.", (why,), blank=blank.id)
        why = f"The last callback would run at about {self._end(material, int(given)):.0f} ms."
        return Feedback(Mark.FAIL, f"A pool of {given:g} misses the deadline.", (why,), blank=blank.id)

    def _unclear(self, material: Material, calls: list[Call]) -> Iterator[Problem]:
        tie = self.tolerance_ms * MS
        if max(call.cost for call in calls) < 3 * tie:
            yield material.problem(("tolerance_ms",), "Make the longest job cost at least three times this.")
        if "place" in self.ask_for and not all(len(call.trips) == 1 and self._asks(call) for call in calls):
            yield material.problem(("ask_for",), "To be placed, every call must be asked about, and make one trip.")
        for one, other in combinations(calls, 2):
            unrelated = one.queued.cause != other.queued.cause and one.queued.phase is not Phase.MAIN
            race = unrelated and abs(one.queued.time - other.queued.time) < tie
            if race and self.ask_for and abs(one.first.time - other.first.time) > tie:
                message = "Two callbacks make calls at nearly the same time, and either could be the one to wait."
                yield Problem(material.program.entry, message, line=next((f.line for f in other.queued.stack), None))
                return

    def _unclear_deadline(self, material: Material) -> Iterator[Problem]:
        if not self.deadline_ms:
            return
        for size, end in enumerate(self._ends(material), 1):
            if abs(end - self.deadline_ms) < self.tolerance_ms:
                yield material.problem(("deadline_ms",), f"A pool of {size} takes {end:.0f} ms, which is too close.")
            if end <= self.deadline_ms:
                return
        yield material.problem(("deadline_ms",), "No pool meets it. Allow more time, or more cores.")


def _listed(run: Run) -> dict[str, Call]:
    """By where they are in the program, which says nothing of when they run."""
    calls = sorted(calls_of(run.trace), key=lambda call: [(f.file, f.line) for f in reversed(call.queued.stack)])
    return {letter(index): call for index, call in enumerate(calls[:_MAX_CALLS])}


class _Judge:
    """Each method gives the mistake, if there is one."""

    def __init__(self, run: Run, calls: dict[str, Call], tie: float, cores: int) -> None:
        self._run, self._calls, self._tie, self._cores = run, calls, tie, cores
        self._placed: dict[str, list[str]] = {}  # the calls that the student has put on each thread so far
        self._misplaced: set[str] = set()

    def place(self, id_: str, thread_blank: Blank, wave_blank: Blank, answer: PartAnswer) -> Feedback | None:
        """Calls come in the order they start. Any thread that is free by then is right, and so is every tie."""
        thread, wave, call = thread_blank.choice(answer), wave_blank.choice(answer), self._calls[id_]
        earlier = self._placed.setdefault(thread or "", [])
        sound = [other for other in earlier if other not in self._misplaced]
        holder = next((other for other in sound if self._holds(self._calls[other], call)), None)
        # After a mistake, the waves of a thread may be counted with or without the calls that are out of place.
        waves = range(len(sound) + 1, len(earlier) + len(self._misplaced) + 2)
        earlier.append(id_)
        if thread and wave and not holder and int(wave) in waves:
            return None
        self._misplaced.add(id_)
        if not (thread and wave):
            return self._mistake(id_, "is not placed.", thread_blank)
        tag = Misconception.POOL_UNBOUNDED if wave == "1" and call.wait > self._tie else None
        if holder:
            why = f"When {id_} starts, thread {thread} is still running {holder}."
            return self._mistake(id_, f"cannot be on thread {thread}.", thread_blank, why, _FIRST_FREE, tag=tag)
        why = f"A call's wave is its turn on its thread, and thread {thread} has run {len(sound)} before it."
        return self._mistake(id_, f"is not in wave {wave} of thread {thread}.", wave_blank, why, _FIRST_FREE, tag=tag)

    def time(self, id_: str, blank: Blank, is_start: bool, answer: PartAnswer) -> Feedback | None:
        call, given = self._calls[id_], blank.number(answer)
        actual = (call.first if is_start else call.callback).time
        if given is None:
            return self._mistake(id_, "is not answered in full.", blank)
        if abs(given * MS - actual) <= self._tie:
            return None
        what = "start" if is_start else "call back"
        if given * MS > actual:
            why = f"{_FIRST_FREE} Its callback runs as soon as it ends, whatever was called before it."
            return self._mistake(id_, f"does not {what} as late as {given:g} ms.", blank, why)
        why, tag = self._why_later(call, given * MS, is_start)
        return self._mistake(id_, f"cannot {what} as early as {given:g} ms.", blank, why, tag=tag)

    def _holds(self, other: Call, call: Call) -> bool:
        """Is `other` still on its thread when `call` starts? Jobs much shorter than a tie still do not overlap."""
        overlap = other.end - call.first.time
        return overlap > min(self._tie, other.cost / 2, call.cost / 2 + MS)

    def _why_later(self, call: Call, given: float, is_start: bool) -> tuple[str, Misconception | None]:
        if given < call.queued.time - self._tie:
            return "By then the program has not even made this call.", None
        unhindered = call.queued.time + (0 if is_start else call.cost)
        if call.wait > self._tie and (is_start or given < unhindered + call.wait - self._tie):
            ahead = ", ".join(id_ for id_, other in self._calls.items() if other.runs_at(call.longest_wait))
            why = f"It has to wait in the queue: the pool's threads are taken by {ahead}."
            return why, Misconception.POOL_UNBOUNDED if abs(given - unhindered) <= self._tie else None
        if call.callback.time - call.end > self._tie:
            return "Its job has ended by then, but its callback must wait until the loop is free.", None
        if call.end - call.queued.time - call.wait - call.cost > self._tie:
            return (
                f"More jobs are running than the {self._cores} cores can, so each is slower.",
                Misconception.POOL_RUNS_JS,
            )
        return "Add its own cost to the time at which it starts.", None

    def _mistake(self, id_: str, what: str, blank: Blank, *why: str, tag: Misconception | None = None) -> Feedback:
        replay = Replay((), self._run.trace.events.index(self._calls[id_].first) - 1)
        return Feedback(Mark.FAIL, f"Call {id_} {what}", why, replay=replay, misconception=tag, blank=blank.id)


_FIRST_FREE = "Jobs leave the queue in the order they joined it, each for the first thread that is free."
