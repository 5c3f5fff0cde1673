"""What learners often believe about Node. Feedback names these, so that they can be counted over a class."""

from enum import StrEnum


class Misconception(StrEnum):
    """The value is the tag. `belief` and `truth` are sentences for a student."""

    belief: str
    truth: str

    def __new__(cls, tag: str, belief: str = "", truth: str = "") -> "Misconception":
        member = str.__new__(cls, tag)
        member._value_, member.belief, member.truth = tag, belief, truth
        return member

    PROMISE_BEFORE_TICK = (
        "promise-before-tick",
        "Promise callbacks run before ticks, or share their queue.",
        "After a CommonJS script or any callback, ticks run first.",
    )
    TICK_ALWAYS_FIRST = (
        "tick-always-first",
        "A tick always runs before a promise callback.",
        "Inside a microtask, and at the top of an ES module, the microtask queue empties first.",
    )
    ONE_QUEUE = (
        "one-queue",
        "Promise callbacks and timers wait in one queue.",
        "Ticks and microtasks run before the loop takes any other callback.",
    )
    DRAIN_PER_PHASE = (
        "drain-per-phase",
        "Microtasks run once for each phase.",
        "They run after every single callback.",
    )
    TICK_NEXT_TURN = (
        "tick-next-turn",
        "A tick waits for the next turn of the loop.",
        "Ticks run before the loop goes on, nested ones too, and can starve it.",
    )
    TIMERS_FIFO = (
        "timers-fifo",
        "Timers fire in the order they were set.",
        "They fire when they are due; on a late loop, one duration after another.",
    )
    TIMER_INTERRUPTS = (
        "timer-interrupts",
        "A timer fires exactly on time, even while other code runs.",
        "A due timer waits until the running code has returned.",
    )
    IMMEDIATE_FIXED_ORDER = (
        "immediate-fixed-order",
        "An immediate and a zero timeout always run in the same order.",
        "They race in the main script. In an I/O or timer callback, the immediate wins.",
    )
    AWAIT_BLOCKS = (
        "await-blocks",
        "`await` holds up the whole thread.",
        "Only that function waits, and its caller carries on.",
    )
    ASYNC_STARTS_LATER = (
        "async-starts-later",
        "The body of an async function or a promise executor starts later.",
        "It starts at once.",
    )
    ASYNC_IS_PARALLEL = (
        "async-is-parallel",
        "`async` or a promise takes computation off the thread.",
        "The computation still blocks the loop.",
    )
    FOREACH_WAITS = ("foreach-waits", "`forEach` waits for an async callback.", "It drops the promise and goes on.")
    EMIT_IS_ASYNC = ("emit-is-async", "`emit` queues its listeners.", "It calls them before it returns.")
    ONE_THREAD_NO_RACE = (
        "one-thread-no-race",
        "A program with one thread has no races.",
        "The order of callbacks can vary, and state can change during any `await`.",
    )
    IO_IN_ORDER = (
        "io-in-order",
        "I/O calls finish in the order they were made.",
        "Each finishes when its work does, so a later call can overtake.",
    )
    POOL_UNBOUNDED = (
        "pool-unbounded",
        "Every async call starts at once.",
        "The pool has four threads by default, and other jobs wait in one queue.",
    )
    NETWORK_USES_POOL = (
        "network-uses-pool",
        "Sockets and all DNS calls use the pool.",
        "Of these, only `dns.lookup` and `dns.lookupService` do.",
    )
    POOL_RUNS_JS = (
        "pool-runs-js",
        "A larger pool makes JavaScript, or everything, faster.",
        "The pool runs no JavaScript, and its threads share the cores.",
    )
    POOL_RESIZES = (
        "pool-resizes",
        "The pool's size can be changed at any time.",
        "It is read once, when the first job is queued.",
    )
    POOL_PER_WORKER = ("pool-per-worker", "Each worker has a pool of its own.", "A process has one pool.")
    LAG_SHOWS_POOL = (
        "lag-shows-pool",
        "Loop delay reveals a full pool.",
        "The loop is idle while jobs wait for a thread.",
    )
    WORKER_SHARES_SCOPE = (
        "worker-shares-scope",
        "A worker sees its parent's variables.",
        "It is a separate isolate, with its own globals and modules.",
    )
    WORKER_FOR_IO = (
        "worker-for-io",
        "Async I/O is faster in a worker, or each task needs its own worker.",
        "That only adds start-up and copying.",
    )
    MESSAGE_SHARES = (
        "message-shares",
        "`postMessage` shares an object, methods included.",
        "It makes a copy as it is called. Prototypes are lost, and functions are refused.",
    )
    VIEW_COPIES_SLICE = (
        "view-copies-slice",
        "Sending a small view copies only its own bytes.",
        "The whole buffer behind it is copied.",
    )
    TRANSFER_KEEPS = (
        "transfer-keeps",
        "The sender can still use a buffer that it has transferred.",
        "The buffer is detached, and its length is 0.",
    )
    INCREMENT_ATOMIC = (
        "increment-atomic",
        "`shared[0]++` is one step.",
        "It reads and then writes, so updates are lost without Atomics.",
    )
    CLUSTER_SHARES = ("cluster-shares", "Cluster workers share memory.", "They are separate processes.")
    WRITE_ALWAYS_OK = (
        "write-always-ok",
        "The result of `write` can be ignored.",
        "The buffer grows unless the writer waits for `drain`.",
    )
