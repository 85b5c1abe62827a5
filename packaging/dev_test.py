import shutil
import subprocess

from conftest import PLACES, ROOT, check_server, run

DEV = ROOT / "dev"


def test_run_keeps_the_folder_the_input_and_the_exit_status():
    shutil.copy(PLACES[0], "an old place.rbxlx")
    assert "Anchored" in run(DEV, "run", "an old place.rbxlx", PLACES[1], status=1)
    run(DEV, "run", "an old place.rbxlx", "-", input=PLACES[0].read_text(), status=0)
    assert run(DEV, "run", "dump", "absent.rbxl", status=2) == ""


def test_run_adds_nothing_to_the_output_once_built():
    golden = run(DEV, "run", "dump", PLACES[0])
    assert golden.startswith("#goldendiff 1")
    again = subprocess.run([DEV, "run", "dump", PLACES[0]], capture_output=True, text=True)
    assert (again.stdout, again.stderr) == (golden, "")


def test_run_builds_the_server_when_it_is_needed():
    check_server(DEV, "run")
