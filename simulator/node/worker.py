"""Worker threads.

Two channels join a worker to its parent. The public one carries its messages. An internal one carries
`online`, its fatal error and its console output. Each keeps its own order, and there is none between them.
"""

from collections import Counter
from collections.abc import Callable
from functools import partial

from simulator import costs, limits
from simulator.isolate import Isolate
from simulator.kernel.clock import Moment, Race
from simulator.node.clone import Message, seal
from simulator.node.env import Environment
from simulator.node.lifecycle import ThreadExit, run_script, run_until_exit
from simulator.node.ports import Letter, Ports, new_channel
from simulator.node.spawned import Spawned, make_room
from simulator.node.stdio import Chunk, Stdio
from simulator.node.thread_tasks import ThreadTasks
from simulator.ops import op
from simulator.poll import Arrival, Source
from simulator.program import ROOT
from simulator.recorder import Task
from simulator.search.explain import Look
from simulator.trace import Queue, Queued, WorkerCreated


class Family:
    """An isolate's own Worker, if it is one, and those that it has started and not yet seen exit."""

    def __init__(self, isolate: Isolate) -> None:
        self.me: Worker | None = None
        self.children: dict[int, Worker] = {}
        isolate.at_end.append(lambda: self._terminate_children(isolate.thread.now))

    def _terminate_children(self, at: Moment) -> None:
        for child in self.children.values():
            child.terminate(at, "")


class Worker(Spawned):
    def __init__(self, parent: Isolate, handle: int, script: list[object], data: Message | None, stack: str) -> None:
        process = parent.process
        self._parent, self._handle, self._script, self._data, self._stack = parent, handle, script, data, stack
        self._refd = self._in_script = self._has_written = False
        self._first_request: Moment | None = None
        # When it came online, and when its parent began to listen for that.
        self._online: Moment | None = None
        self._online_awaited: Moment | None = None
        self.isolate = Isolate(parent.home, len(process.isolates), parent.thread.mark(), self._live)
        process.isolates.append(self.isolate)
        self.isolate.part(Family).me = parent.part(Family).children[self.isolate.id] = self
        self.isolate.part(Stdio).redirect(self._write)

        parent.part(ThreadTasks)
        self._upwards = Source(parent, rank=0, snapshots=False)
        self._downwards = Source(parent, rank=0, snapshots=False)
        parent.loop.poll.watch(self._upwards)
        self.port, self._far_port = new_channel(parent)
        self.port.adopt(parent)
        self.ref(True)

        # For each stream whose last batch is not yet acknowledged: the text that has to wait.
        self._held: dict[str, list[Chunk]] = {}
        self._unanswered: dict[str, list[Chunk]] = {}
        self._unfinished: Counter[str] = Counter()
        #: The streams that the parent's program reads, and whether each is printed too.
        self.captured: dict[str, bool] = {}
        self._tell_worker("its script", self._run_script)

    def ref(self, wanted: bool) -> None:
        self._parent.loop.holds += wanted - self._refd
        self._refd = wanted

    def start_reading(self) -> None:
        """The parent asks for output before there is any, which lets the worker's second batch go unanswered."""
        self._first_request = self._parent.thread.mark()
        if self._has_written:
            self._pass_first_request()

    def _pass_first_request(self) -> None:
        """Until the worker writes, the request does nothing, so it is held back and cannot race anything."""
        if at := self._first_request:
            self._first_request, what = None, "the request for output"
            looked = self.isolate.loop.poll.looked
            if self._in_script or not self.isolate.clock.not_after(at, looked, Race(what, Look.POLL)):
                self._downwards.push(Arrival(at, what, lambda: self._answered(*self._held)))

    def await_online(self) -> None:
        """Until someone listens, `online` runs no code, so it is not sent, and cannot race anything."""
        if not self._online_awaited:
            self._online_awaited = self._parent.thread.mark()
            race = Race(f"worker {self.isolate.id}'s coming online", Look.POLL)
            if self._online and not self.isolate.clock.not_after(self._online, self._parent.loop.poll.looked, race):
                self._report_online(self._online)

    def _report_online(self, at: Moment) -> None:
        self._upwards.push(self._news("online event", lambda: ["online"], at, ""))
        self._upwards.waiting.rotate()  # it was sent before anything else

    def fail(self, error: Message) -> None:
        self._flush()
        self._tell_parent("error event", lambda: ["error", error.receive(self._parent)], "")

    # On the worker's thread

    def _run(self) -> None:
        isolate = self.isolate
        try:
            isolate.work("start-up", costs.WORKER_START, stack=self._stack)
            isolate.loop.poll.watch(self._downwards)
            isolate.loop.holds += 1  # until its script has begun
            run_until_exit(isolate)
        except ThreadExit:
            self._flush()
            raise

    def _live(self, isolate: Isolate) -> None:
        if (code := self._run_to_end()) is None:
            code = 1 if self._online else 0
        isolate.end(code)
        for port in list(isolate.part(Ports).by_id.values()):
            if port is not self._far_port:
                port.disconnect()
        isolate.thread.spend(costs.WORKER_EXIT)
        news = self._news("exit event", lambda: ["exit", code], isolate.thread.mark(), "")
        self._parent.part(ThreadTasks).push(Arrival(news.at, news.what, partial(self._hear_last_words, news)))

    def _run_script(self) -> None:
        isolate = self.isolate
        self._online = isolate.thread.mark()
        if self._online_awaited:
            self._report_online(self._online)
        isolate.loop.holds -= 1
        port, self._in_script = self._far_port.adopt(isolate), True
        run_script(isolate, "worker", isolate.id, port, self._data and self._data.receive(isolate), *self._script)
        self._in_script = False

    def unfinished(self, stream: str) -> int:
        return self._unfinished[stream]

    def _write(self, stream: str, chunk: Chunk) -> None:
        """The first write is sent at once. Later ones wait until this thread's loop has had the parent's answer."""
        self.isolate.process.hold(len(chunk.text))
        self._unfinished[stream] += len(chunk.text)
        if stream in self._held:
            self._held[stream].append(chunk)
        else:
            self._send(stream, [chunk])

    def _send(self, stream: str, chunks: list[Chunk]) -> None:
        def show() -> None:
            parent = self._parent
            for text, stack, origin, _ in chunks:
                parent.process.hold(-len(text))
                if self.captured.get(stream, True):
                    parent.part(Stdio).write(stream, text, stack, origin)
                if stream in self.captured:
                    parent.command("run", self._handle, stream, text)
            parent.thread.mark()
            self._tell_worker("the request for more output", partial(self._answered, stream))

        self._unanswered[stream], self._held[stream], self._has_written = chunks, [], True
        self._pass_first_request()
        self.isolate.loop.holds += 1
        self._tell_parent("output", show, chunks[0].stack)

    def _answered(self, *streams: str) -> None:
        """A request for output finishes whichever batch was sent last."""
        callbacks = []
        for stream in streams:
            for chunk in self._unanswered.pop(stream, ()):
                self._unfinished[stream] -= len(chunk.text)
                callbacks += [chunk.callback] if chunk.callback else []
            self._release(stream)
        returned = [self.isolate.run(callback) for callback in callbacks]
        if returned and all(returned):
            self.isolate.drain()

    def _release(self, stream: str) -> None:
        if (chunks := self._held.pop(stream, None)) is not None:
            self.isolate.loop.holds -= 1
            if chunks:
                self._send(stream, chunks)

    def _flush(self) -> None:
        for stream in list(self._held):
            self._release(stream)

    def _tell_parent(self, what: str, act: Callable[[], list[object] | None], stack: str) -> None:
        self._upwards.push(self._news(what, act, self.isolate.thread.mark(), stack))

    def _news(self, what: str, act: Callable[[], list[object] | None], at: Moment, stack: str) -> Arrival:
        """`act` runs on the parent's thread, and gives the arguments for the guest's Worker, if it is to hear."""
        parent, isolate = self._parent, self.isolate
        task = Task(next(parent.process.ids), Queue.MESSAGE, what, stack, thread=isolate.id)
        parent.process.meter.charge(limits.PER_MESSAGE)
        parent.record_from_outside(Queued, task, cause=isolate.task)

        def deliver() -> None:
            parent.begin(task)
            arguments = act()
            threw = arguments and parent.command("run", self._handle, *arguments)
            parent.finish()
            if not threw:
                parent.drain()

        return Arrival(at, task, deliver)

    # On the parent's thread

    def _tell_worker(self, what: str, act: Callable[[], None]) -> None:
        self._downwards.push(Arrival(self._parent.thread.now, what, act))

    def _hear_last_words(self, exit_news: Arrival) -> None:
        """Whatever is left in the public channel comes first, then the internal one, and `exit` last."""
        parent = self._parent
        while self.port.owner and self.port.waiting:
            if isinstance(letter := self.port.waiting.popleft(), Letter) and letter.message:
                self.port.deliver(letter, drain=False)
        while self._upwards.waiting:
            self._upwards.waiting.popleft().deliver()
        if not self.port.closing:
            self.port.release()
        parent.loop.poll.unwatch(self._upwards)
        self.ref(False)
        del parent.part(Family).children[self.isolate.id]
        parent.process.running_workers -= 1
        exit_news.deliver()


@op("worker.start")
def start(
    isolate: Isolate, handle: int, path: str, source: str | None, env: str, text: str | None, stack: str
) -> tuple[int, int]:
    """`env` is "copy", "share" or "own", in which case the guest sends the variables with the worker's data.

    `text` is empty if there is no data at all.
    """
    process = isolate.process
    make_room(isolate, stack)
    isolate.part(Stdio).open()
    data = None if text == "" else seal(isolate, "workerData", text, stack)
    isolate.thread.spend(costs.WORKER_NEW)
    isolate.record(WorkerCreated, len(process.isolates), path.removeprefix(f"{ROOT}/"), stack=stack)
    worker = Worker(isolate, handle, [path, source], data, stack)
    variables = isolate.part(Environment).variables
    worker.isolate.part(Environment).variables = {"share": variables, "copy": dict(variables)}.get(env, {})
    return worker.isolate.id, worker.port.id


@op("worker.ref")
def ref(isolate: Isolate, number: int, wanted: bool) -> None:
    if worker := isolate.part(Family).children.get(number):
        worker.ref(wanted)


@op("worker.read")
def start_reading(isolate: Isolate, number: int) -> None:
    if worker := isolate.part(Family).children.get(number):
        worker.start_reading()


@op("worker.capture")
def capture(isolate: Isolate, number: int, stream: str, shown: bool) -> None:
    if worker := isolate.part(Family).children.get(number):
        worker.captured[stream] = shown


@op("write.unfinished")
def unfinished(isolate: Isolate, stream: str) -> int:
    worker = isolate.part(Family).me
    return worker.unfinished(stream) if worker else 0


@op("worker.online")
def await_online(isolate: Isolate, number: int) -> None:
    if worker := isolate.part(Family).children.get(number):
        worker.await_online()


@op("worker.terminate")
def terminate(isolate: Isolate, number: int, stack: str) -> None:
    if worker := isolate.part(Family).children.get(number):
        worker.terminate(isolate.thread.mark(), stack)


@op("worker.fail")
def fail(isolate: Isolate, text: str | None) -> None:
    if worker := isolate.part(Family).me:
        worker.fail(seal(isolate, "error", text, ""))
