"""What things cost in real Node, in virtual nanoseconds. docs/costs.md says how each was measured."""

from functools import lru_cache

from simulator.kernel.clock import MS, US, Cost

MIB = 1 << 20

#: Fuel that the guest burns in the time that V8 needs one nanosecond for.
FUEL_PER_NS = 400


def steady(nanoseconds: float) -> Cost:
    """Computation in native or optimised code, whose speed depends only on the machine."""
    typical = int(nanoseconds)
    return Cost(typical, typical * 4 // 5, typical * 3 // 2, typical // 2, typical * 3)


def erratic(nanoseconds: float) -> Cost:
    """Short work that is dominated by caches and system calls."""
    typical = int(nanoseconds)
    return Cost(typical, typical // 10, typical * 3 // 2, typical // 10, typical * 3)


@lru_cache(maxsize=256)
def script(microseconds: int) -> Cost:
    """JavaScript that we interpret. V8's speed depends on whether it has optimised the code yet."""
    typical = microseconds * US
    return Cost(typical, typical // 2, typical * 3, typical // 4, typical * 6)


CALLBACK = erratic(1 * US)
TURN = erratic(1 * US)
#: From an arrival to the sleeping loop's taking it.
WAKE = Cost(6 * US, 0, 10 * US, 0, 10 * US)
CLOCK_READ = erratic(50)
#: From the end of the main script to the loop's first look at its timers.
LOOP_START = erratic(100 * US)
#: How long after its due time a timer typically fires.
TIMER_LATENESS = 100 * US
#: The first use of stdout or stderr loads Node's streams.
FIRST_OUTPUT = Cost(5 * MS, 1500 * US, 5500 * US, 500 * US, 10 * MS)
OUTPUT = erratic(10 * US)
LOAD_MODULE = erratic(200 * US)
#: Loading a lazy bundle, apart from the others that it loads. Those not listed cost `LOAD_MODULE`.
LOAD_BUNDLE = {
    "node/readline.js": erratic(2 * MS),
    "node/web_streams.js": erratic(4 * MS),
    "/node_modules/piscina/dist/main.js": erratic(11 * MS),
    "/node_modules/piscina/dist/worker.js": erratic(2 * MS),
    "node/net.js": erratic(1500 * US),
    "node/http.js": erratic(3 * MS),
    "node/cluster.js": erratic(3 * MS),
    "node/child_process.js": erratic(4 * MS),
    "node/fetch.js": Cost(35 * MS, 15 * MS, 60 * MS, 10 * MS, 180 * MS),
    "/node_modules/express/index.js": Cost(53 * MS, 30 * MS, 90 * MS, 20 * MS, 300 * MS),
}

#: The parent's part of `new Worker`; the worker's, until its script begins; and from its end to the parent's knowing.
WORKER_NEW = erratic(300 * US)
WORKER_START = Cost(17 * MS, 10 * MS, 40 * MS, 5 * MS, 130 * MS)
WORKER_EXIT = Cost(1000 * US, 200 * US, 1200 * US, 200 * US, 1200 * US)
MESSAGE = erratic(3 * US)
#: Nanoseconds a byte: of buffers and long strings, paid by the sender; of everything else, half on each side.
CLONE_FLAT = 0.4 * MS / MIB
CLONE_OBJECTS = 10 * MS / MIB

#: The parent's part of a fork; the child's loading, and its start-up on a core; from its end to the parent's knowing.
FORK = erratic(3400 * US)
PROCESS_LOAD = Cost(25 * MS, 10 * MS, 70 * MS, 5 * MS, 270 * MS)
PROCESS_START = Cost(20 * MS, 10 * MS, 40 * MS, 10 * MS, 130 * MS)
PROCESS_EXIT = Cost(2500 * US, 100 * US, 6 * MS, 100 * US, 20 * MS)

#: Steps on a socket, with Node's own code for them: what the first of each costs extra, and what each costs.
SOCKET_CALLS = {
    step: (erratic(first * US), erratic(usual * US))
    for step, (first, usual) in {
        "listen": (6500, 100),
        "connect": (700, 70),
        "accept": (450, 70),
        "read": (170, 20),
        "write": (240, 20),
        "close": (400, 20),
        "send request": (1800, 70),
        "take request": (1300, 80),
        "send response": (500, 40),
        "take response": (800, 70),
        "fetch": (10_000, 400),
    }.items()
}
SOCKET_BYTE = 0.3 * MS / MIB

#: Nanoseconds for each unit of the work that the guest reports instead of doing it at V8's pace.
WORK = {
    "recursion": 1.9,  # a call of a function such as fib
    "counting": 0.245,  # a lap of an empty loop
    "adding": 0.7,  # a lap of a loop that adds to a total
    "JSON.parse": 5 * MS / MIB,  # a character
    "JSON.stringify": 2.9 * MS / MIB,
}

#: Handing a job to the pool.
SUBMIT = erratic(5 * US)

# What runs on the pool. A sync form costs its thread the same.

#: First uses, which an isolate pays before its job is queued: starting the threads, and loading Node's code.
FIRST_JOB = erratic(280 * US)
FIRST_READ_FILE = erratic(80 * US)
FIRST_BLOCKING_CALL = erratic(180 * US)

#: A pool thread's waking up for a job and reporting its end.
HAND_OFF = erratic(10 * US)
SYSTEM_CALL = 1300
#: Calls that cost more, because they change the disk.
SLOW_SYSTEM_CALLS = dict.fromkeys(("mkdir", "mkdtemp", "rmdir", "unlink", "rename", "copyfile"), 30 * US)
SLOW_SYSTEM_CALLS["fsync"] = 2 * MS
FILE_BYTE = 0.3 * MS / MIB


@lru_cache(maxsize=256)
def file_call(name: str, size: int) -> Cost:
    return erratic(SLOW_SYSTEM_CALLS.get(name, SYSTEM_CALL) + size * FILE_BYTE)


FIRST_ZLIB = erratic(900 * US)
FIRST_LOOKUP = Cost(2600 * US, 200 * US, 3500 * US, 200 * US, 8 * MS)
LOCAL_LOOKUP = erratic(5 * US)
#: An answer from a name server. This is a choice, not a measurement.
REMOTE_LOOKUP = Cost(20 * MS, 1 * MS, 100 * MS, 200 * US, 500 * MS)

#: Setting up a hash, a key or random bytes.
CRYPTO_CALL = 2 * US
RANDOM_BYTE = 0.5 * MS / MIB
#: Nanoseconds for an iteration of pbkdf2 and one block of its key, and for hashing a byte.
DIGESTS = {
    "md5": (200, 1.1),
    "sha1": (109, 0.5),
    "sha224": (129, 0.5),
    "sha256": (129, 0.5),
    "sha384": (290, 0.85),
    "sha512": (290, 0.85),
    "sha512-224": (290, 0.85),
    "sha512-256": (290, 0.85),
    "sha3-224": (540, 1.5),
    "sha3-256": (540, 1.55),
    "sha3-384": (540, 2.0),
    "sha3-512": (540, 2.9),
    "blake2b512": (450, 0.75),
    "blake2s256": (350, 1.2),
    "ripemd160": (380, 2.6),
}
#: For each unit of N * r * p.
SCRYPT = 31 * MS / (16384 * 8)
RSA_2048 = 18 * MS
CURVE_KEY = erratic(40 * US)


def rsa_key(bits: int) -> Cost:
    """Finding primes is a matter of luck."""
    typical = int(RSA_2048 * (bits / 2048) ** (3.5 if bits > 2048 else 2))
    return Cost(typical, typical // 3, typical * 4, typical // 5, typical * 12)


ZLIB_SETUP = 50 * US
#: By level, nanoseconds for a byte that hardly compresses. One that compresses to nothing takes `PLAIN_BYTE`.
DEFLATE = (0, 6, 7, 9, 10, 13, 17, 22, 35, 45)
BROTLI = (2, 3, 5, 6, 9, 14, 17, 25, 35, 60, 400, 1000)
PLAIN_BYTE = 2.2
INFLATE_BYTE = 3 * MS / MIB


def data_dependent(nanoseconds: float) -> Cost:
    """Compression, whose speed depends on the data in ways that we only estimate."""
    typical = int(nanoseconds)
    return Cost(typical, typical // 3, typical * 5 // 2, typical // 6, typical * 5)


def compression(size: int, ratio: float, dense_byte: float) -> float:
    """Most of the time goes on looking for matches, which is quick only in very repetitive data."""
    return size * (PLAIN_BYTE + dense_byte * min(1, 0.03 + ratio * 4))
