"""What the tests of the resolver's page share."""

import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from cli_support import GOLDENDIFF

Result = TypeVar("Result")


class Resolver(NamedTuple):
    process: subprocess.Popen[str]
    link: str

    def ending(self, status: int = 0) -> str:
        """Waits for the command to end. Gives what it printed after the link."""
        printed, _ = self.process.communicate(timeout=60)
        assert self.process.returncode == status, printed
        return printed


@contextmanager
def serving(*arguments: str) -> Iterator[Resolver]:
    command = [GOLDENDIFF, "git", "resolve", "--browser", *(arguments or ["--no-open"])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            link = next(line for line in process.stdout if re.match(r"http://127\.0\.0\.1:", line))
            yield Resolver(process, link.strip())
        finally:
            process.kill()


def eventually(probe: Callable[[], Result], seconds: float = 60) -> Result:
    """The probe's first true result. A probe may fail while a page loads."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        try:
            if result := probe():
                return result
        except AssertionError:
            pass
        time.sleep(0.1)
    result = probe()
    assert result
    return result
