import os
import subprocess
import sys

import pytest

OLD, NEW = "examples/old.rbxlx", "examples/new.rbxlx"
C = [os.environ["LIST_CHANGES"]]
CPP = [os.environ["UNANCHORED_PARTS"]]
PYTHON = [sys.executable, "examples/list_changes.py"]


def run(*command):
    environment = {**os.environ, "PYTHONPATH": "lib/python"}
    return subprocess.run(command, capture_output=True, text=True, env=environment)


@pytest.mark.parametrize(("program", "true"), [(C, "true"), (PYTHON, "True")], ids=["c", "python"])
def test_list_changes(program, true):
    result = run(*program, OLD, NEW)
    assert result.returncode == 1, result.stderr
    assert sorted(result.stdout.splitlines()) == [
        "add Workspace.Car.Seat",
        f"set Workspace.Car.Body Anchored = {true}",
    ]
    assert "remove Workspace.Car.Seat\n" in run(*program, NEW, OLD).stdout
    assert run(*program, OLD, OLD).returncode == 0


def test_unanchored_parts():
    assert run(*CPP, OLD).stdout == "Part Workspace.Car.Body\n"
    # The seat saves no Anchored, so it has the default.
    assert run(*CPP, NEW).stdout == "VehicleSeat Workspace.Car.Seat\n"


@pytest.mark.parametrize("command", [[*C, OLD], [*PYTHON, OLD], CPP], ids=["c", "python", "c++"])
def test_a_missing_file_is_named(command):
    result = run(*command, "absent.rbxl")
    assert (result.returncode, result.stdout) == (2, "")
    assert "absent.rbxl" in result.stderr
