"""These tests use the checkout as users do. They run Bazel and pip, so they run outside Bazel."""

import os
import socket
import subprocess
import time
from http.client import HTTPConnection
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "examples"
PLACES = [EXAMPLES / "old.rbxlx", EXAMPLES / "new.rbxlx"]
EXAMPLE_CHANGES = ["add Workspace.Car.Seat", "set Workspace.Car.Body Anchored = true"]


def run(*command, status=0, **options):
    """Returns the standard output."""
    options.setdefault("input", "")
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout


def listed_changes(program):
    """What examples/list_changes.c, built as `program`, prints for the example places."""
    return sorted(run(program, *PLACES, status=1).splitlines())


def check_server(*goldendiff):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*goldendiff, "serve", ".", "--studio", "studio", "--port", str(port)]
    with subprocess.Popen(command) as server:
        try:
            for _ in range(3000):
                assert server.poll() is None
                connection = HTTPConnection("127.0.0.1", port, timeout=30)
                try:
                    connection.request("GET", "/ping")
                except ConnectionRefusedError:
                    time.sleep(0.1)
                    continue
                assert connection.getresponse().getheader("X-Type") == "OK"
                connection.close()
                return
            pytest.fail("the server did not start")
        finally:
            server.terminate()


@pytest.fixture(autouse=True)
def outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("PYTHONPATH", "LD_LIBRARY_PATH"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(params=["examples", "corpus"])
def pair(request):
    """Two files that differ."""
    if request.param == "examples":
        return PLACES
    if "GOLDENDIFF_SHARED" not in os.environ:
        pytest.skip("needs the real files in ../shared")
    folder = Path(
        os.environ["GOLDENDIFF_SHARED"], "corpus/history/Epix-Incorporated+Adonis+Aero-01"
    )
    return [next(folder.glob(f"{side}.rbx*")) for side in ("old", "new")]
