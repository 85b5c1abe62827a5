import shutil
import subprocess
from pathlib import Path

import pytest

FROZEN = Path("testdata/frozen").absolute()


@pytest.fixture
def models(tmp_path, monkeypatch):
    """Starts the test in a copy of the models."""
    for path in [*FROZEN.glob("models/*"), *FROZEN.glob("second/models/*")]:
        shutil.copyfile(path, tmp_path / path.name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def repository(models, monkeypatch):
    """Makes that copy a git repository, whose commits have the same ids on every run."""
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(Path("global.gitconfig").absolute()))
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@test")
        monkeypatch.setenv(f"GIT_{role}_DATE", "2026-01-02T03:04:05+01:00")
    subprocess.run(["git", "init", "--quiet"], check=True)
