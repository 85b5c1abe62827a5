"""What the tests in git repositories share: making histories, and typing at a terminal."""

import os
import pty
import select
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest
from cli_support import car, changes, save

needs_lfs = pytest.mark.skipif(not shutil.which("git-lfs"), reason="git-lfs is not installed")


def git(*arguments: str | Path, status: int = 0) -> str:
    result = subprocess.run(["git", *arguments], capture_output=True, text=True, check=False)
    assert result.returncode == status, (result.stdout, result.stderr)
    return result.stdout + result.stderr


def commit(path: str | None = None, *items: str) -> bytes:
    """Commits everything, after saving the items at `path`. Returns that file's bytes."""
    saved = save(path, *items).read_bytes() if path else b""
    git("add", "--all")
    git("commit", "--quiet", "--message", "Edit")
    return saved


def diverge(path: str, ours: str | None, theirs: str | None, base: str | None = None) -> None:
    """Leaves `main` at ours and `topic` at theirs. A side that is None removes the file."""
    commit(path, base or car())
    git("branch", "topic")
    for branch, model in (("topic", theirs), ("main", ours)):
        git("checkout", branch)
        if model is None:
            Path(path).unlink()
            commit()
        else:
            commit(path, model)


def use_lfs() -> None:
    git("lfs", "install", "--local")
    git("lfs", "track", "*.rbxm")


def holds(path: str, model: str) -> bool:
    return changes("--no-config", "--", path, save("../expected.rbxmx", model)) == []


def in_terminal(command: list[str], *keys: str | Callable[[], str], status: int = 0) -> str:
    """Answers each question with the next key, or a function's result. Gives the screen."""
    screen, terminal = pty.openpty()
    process = subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal)
    os.close(terminal)
    shown, waiting = b"", list(keys)
    try:
        while select.select([screen], [], [], 60)[0]:
            try:
                shown += os.read(screen, 65536)
            except OSError:  # The last writer has gone.
                break
            if shown.endswith(b"? "):
                assert waiting, shown.decode()
                key = waiting.pop(0)
                os.write(screen, (key if isinstance(key, str) else key()).encode())
        assert (process.wait(5), waiting) == (status, []), shown.decode()
    finally:
        process.kill()
        os.close(screen)
    return shown.decode().replace("\r\n", "\n")
