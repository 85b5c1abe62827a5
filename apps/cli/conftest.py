import subprocess
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def workspace(request, tmp_path, monkeypatch):
    """Each test starts in an empty folder, with a home of its own. Gives the source tree's root."""
    for folder in ("home", "work"):
        (tmp_path / folder).mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path))
    monkeypatch.setenv("TERM", "xterm")
    for name in ("XDG_CONFIG_HOME", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path / "work")
    return request.config.invocation_params.dir


@pytest.fixture
def repository(workspace, monkeypatch):
    """Makes the test's folder a git repository, on the branch `main`."""
    for name in ("GIT_EDITOR", "VISUAL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("EDITOR", "true")
    Path.home().joinpath(".gitconfig").write_text("[user]\n\tname = Test\n\temail = test@test\n")
    subprocess.run(["git", "init", "--quiet", "--initial-branch", "main"], check=True)
