import json
import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from conftest import EXAMPLES, PLACES, ROOT, check_server, run


def new_environment(folder, requirement):
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    run(sys.executable, "-m", "pip", "--python", folder / "bin/python", "install", requirement)
    return folder


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(ROOT / "dev", "wheel", folder)
    (file,) = folder.iterdir()
    return file


@pytest.fixture(scope="module")
def from_wheel(wheel, tmp_path_factory):
    return new_environment(tmp_path_factory.mktemp("from_wheel"), wheel)


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    # A new repository, so that uncommitted work is tested too.
    copy = tmp_path_factory.mktemp("repository")
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    run(*git, "init", cwd=copy)
    run(*git, f"--work-tree={ROOT}", "add", "--all", cwd=copy)
    run(*git, "commit", "--no-gpg-sign", "--message=Copy the checkout", cwd=copy)
    environment = new_environment(tmp_path_factory.mktemp("from_git"), f"git+{copy.as_uri()}")
    shutil.rmtree(copy)
    return environment


@pytest.fixture(params=["from_wheel", "from_git"])
def programs(request):
    return request.getfixturevalue(request.param) / "bin"


def test_python_and_the_command_find_the_same_changes(programs, pair):
    report = run(programs / "goldendiff", "diff", "--format", "json", *pair, status=1)
    script = "import goldendiff, sys; print(*(each.op for each in goldendiff.diff(*sys.argv[1:])))"
    operations = run(programs / "python", "-c", script, *pair).split()
    assert operations
    assert operations == [change["op"] for change in json.loads(report)["changes"]]


def test_the_command_finds_its_server_through_a_link(programs):
    # pipx puts only a link on the PATH.
    Path("goldendiff").symlink_to(programs / "goldendiff")
    check_server("./goldendiff")


def test_the_wheel_has_the_tag_that_auditwheel_gives_it(wheel):
    tag = wheel.stem.split("-", 4)[4].split(".")[-1]
    assert tag.startswith("manylinux_")
    verdict = " ".join(run(sys.executable, "-m", "auditwheel", "show", wheel).split())
    assert f'is consistent with the following platform tag: "{tag}"' in verdict


def test_the_wheel_holds_its_licences_and_no_tests(wheel):
    names = {Path(name).name for name in zipfile.ZipFile(wheel).namelist()}
    assert {"LICENSE", "NOTICE", "THIRD-PARTY-LICENSES"} <= names
    assert not any(name.endswith("_test.py") for name in names)


def test_a_type_checker_sees_the_types(from_wheel):
    mypy = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        f"--python-executable={from_wheel}/bin/python",
    ]
    run(*mypy, EXAMPLES / "list_changes.py")
    complaint = run(*mypy, "-c", "import goldendiff; goldendiff.diff('a', 'b', row=True)", status=1)
    assert 'Unexpected keyword argument "row"' in complaint


def test_pytest_finds_the_golden_fixture(from_wheel):
    Path("car_test.py").write_text(f"def test_car(golden): golden({str(PLACES[0])!r})")
    (packages,) = from_wheel.glob("lib/python*/site-packages")
    environment = {**os.environ, "PYTHONPATH": str(packages)}
    run(sys.executable, "-m", "pytest", "--golden-update", env=environment)
    assert Path("__goldens__/car_test/test_car.golden").exists()


def test_a_missing_build_tool_gets_the_command_to_run():
    query = Path("tools/dpkg-query")
    query.parent.mkdir()
    query.write_text('#!/bin/sh\n[ "$3" != bazel-bootstrap ] && printf installed\n')
    query.chmod(0o755)
    environment = {
        **os.environ,
        "PATH": f"{query.parent.resolve()}:{os.environ['PATH']}",
    }
    pip = [sys.executable, "-m", "pip", "wheel", "--no-build-isolation", "--log=log", ROOT]
    run(*pip, status=1, env=environment)
    assert "sudo apt-get install bazel-bootstrap\n" in Path("log").read_text()
