"""kombu's filesystem transport, mended so that several processes can share it.

The original creates a message's file before filling it, and a worker dies if it reads the file in between.
"""

import os
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.exceptions import ChannelError
from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    # The files that record bindings have the same race, and only fan-out needs them.
    supports_fanout = False
    get_table = virtual.Channel.get_table

    def _put(self, queue: str, payload: dict[str, Any], **kwargs: Any) -> None:
        # The wall clock keeps the order across restarts of the machine, which the original's monotonic one does not.
        message = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4().hex}.{queue}.msg")
        draft = message.with_suffix(".part")
        try:
            draft.write_text(dumps(payload))
            draft.rename(message)
        except OSError as error:
            draft.unlink(missing_ok=True)
            raise ChannelError(f"Cannot write {message}: {error.strerror}") from error

    def _get(self, queue: str) -> Any:
        for message in (Path(self.data_folder_in, name) for name in sorted(self._names(queue))):
            try:
                payload = message.read_bytes()
                message.unlink()  # of all who read the file, only one can remove it
                return loads(payload)
            except (FileNotFoundError, ValueError):  # another worker's, or cut short by a power failure
                continue
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._names(queue))

    def _names(self, queue: str) -> list[str]:
        # Plain strings, since making and sorting a backlog's paths for every message is slow.
        suffix = f".{queue}.msg"
        return [name for name in os.listdir(self.data_folder_in) if name.endswith(suffix)]  # noqa: PTH208


class Transport(filesystem.Transport):
    Channel = Channel

    def __init__(self, client: Any, **kwargs: Any) -> None:
        super().__init__(client, **kwargs)
        Path(client.transport_options["data_folder_out"]).mkdir(exist_ok=True)

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:
        # Celery asks for 2 s at a time. Only in between does it notice a request to stop, or acknowledge the
        # messages that it has started on, which makes room to fetch more.
        super().drain_events(connection, timeout and min(timeout, self.polling_interval))
