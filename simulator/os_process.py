"""One process of the operating system. A run has one, unless its program forks."""

from typing import TYPE_CHECKING

from simulator.parts import HasParts

if TYPE_CHECKING:
    from simulator.process import Process

#: A process's id is this plus the number of its main thread.
FIRST_PID = 4242


class OsProcess(HasParts):
    """Its parts are what its threads share, and no other process sees."""

    def __init__(self, run: "Process", main_thread: int, env: dict[str, str]) -> None:
        super().__init__()
        self.run, self.main_thread, self.env = run, main_thread, env
