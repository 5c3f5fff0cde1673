from concurrent.futures import ThreadPoolExecutor
from queue import Empty

import pytest
from kombu import Connection

from config.transport import Transport


@pytest.fixture
def connect(tmp_path):
    options = {"data_folder_in": tmp_path, "data_folder_out": tmp_path, "polling_interval": 0.001}
    return lambda: Connection(transport=Transport, transport_options=options)


def send(connect, bodies, queue="work"):
    with connect() as connection, connection.SimpleBuffer(queue) as buffer:
        for body in bodies:
            buffer.put(body)


def receive(connect, finished=lambda: True):
    received = []
    with connect() as connection, connection.SimpleBuffer("work") as buffer:
        while True:
            last_look = finished()
            try:
                received.append(buffer.get_nowait().payload)
            except Empty:
                if last_look:
                    return received


def test_messages_arrive_in_order_on_their_own_queue(connect):
    send(connect, range(50))
    send(connect, ["stray"], queue="other")

    assert receive(connect) == list(range(50))


def test_racing_readers_get_every_message_whole_and_once(connect):
    with ThreadPoolExecutor(5) as threads:
        writers = [threads.submit(send, connect, range(start, start + 300)) for start in (0, 300)]
        readers = [threads.submit(receive, connect, lambda: all(each.done() for each in writers)) for _ in range(3)]

    assert sorted(body for reader in readers for body in reader.result()) == list(range(600))


def test_a_message_cut_short_is_dropped_and_stops_nothing(connect, tmp_path):
    (tmp_path / "0_cut.work.msg").touch()
    send(connect, [1])

    assert receive(connect) == [1]
    assert list(tmp_path.iterdir()) == []
