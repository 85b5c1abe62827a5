"""Runs the scripts of action.yml as a runner would, with a stand-in for GitHub."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

HERE = Path(__file__).absolute().parent
EXAMPLES = HERE.parents[1] / "examples"
MARKER = "<!-- goldendiff report -->"
OTHERS = [
    {"id": 0, "user": {"login": "github-actions[bot]", "type": "Bot"}, "body": "Coverage: 90%"},
    {"id": 1, "user": {"login": "reviewer", "type": "User"}, "body": MARKER + " is pasted here"},
]


@pytest.fixture(autouse=True)
def runner(tmp_path, monkeypatch):
    tools = tmp_path / "tools"
    tools.mkdir()
    (tools / "gh").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{HERE}/fake_gh.py" "$@"\n')
    (tools / "gh").chmod(0o755)
    (tools / "goldendiff").symlink_to(os.environ["GOLDENDIFF"])
    monkeypatch.setenv("PATH", str(tools), prepend=":")
    for name in ("ASSETS", "COMMENTS", "GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY"):
        monkeypatch.setenv(name, str(tmp_path / name))
    for name, value in {
        "GITHUB_EVENT_NAME": "pull_request",
        "GITHUB_REPOSITORY": "team/game",
        "PULL_REQUEST": "7",
        "RELEASES": "team/goldendiff",
        "RUNNER_ARCH": "ARM64",
        "RUNNER_OS": "macOS",
        "RUNNER_TEMP": str(tmp_path),
    }.items():
        monkeypatch.setenv(name, value)
    file_of("COMMENTS").write_text(json.dumps(OTHERS))
    (tmp_path / "game").mkdir()
    monkeypatch.chdir(tmp_path / "game")


def file_of(variable):
    return Path(os.environ[variable])


def script(name, status=0):
    result = subprocess.run(["bash", HERE / name], capture_output=True, text=True, check=False)
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout


def git(*arguments):
    subprocess.run(["git", "-c", "user.name=T", "-c", "user.email=t@t", *arguments], check=True)


def check_out_merge(content):
    """Leaves HEAD at the merge of a pull request that gives the place this content."""
    shutil.rmtree(".git", ignore_errors=True)
    git("init", "--initial-branch=main")
    for branch, data in (("main", (EXAMPLES / "old.rbxlx").read_bytes()), ("topic", content)):
        git("checkout", "-B", branch)
        Path("place.rbxlx").write_bytes(data)
        git("add", ".")
        git("commit", "--allow-empty", "--message=Edit")
    git("checkout", "main")
    git("merge", "--no-ff", "--message=Merge", "topic")


def our_comments():
    comments = json.loads(file_of("COMMENTS").read_text())
    assert comments[: len(OTHERS)] == OTHERS
    return [comment["body"] for comment in comments[len(OTHERS) :]]


def test_one_comment_follows_the_pull_request_and_others_are_left_alone():
    unchanged = (EXAMPLES / "old.rbxlx").read_bytes()
    check_out_merge(unchanged)
    script("comment.sh")
    assert our_comments() == []

    check_out_merge((EXAMPLES / "new.rbxlx").read_bytes())
    script("comment.sh")
    (comment,) = our_comments()
    assert "Seat" in comment

    check_out_merge(unchanged)
    script("comment.sh")
    (comment,) = our_comments()
    assert "Seat" not in comment
    assert comment.removeprefix(MARKER).strip()
    outputs = file_of("GITHUB_OUTPUT").read_text().split()
    assert outputs == ["changed=false", "changed=true", "changed=false"]


def test_a_damaged_file_fails_the_job_and_the_comment_says_so():
    check_out_merge(b"<roblox version=")
    script("comment.sh", status=2)
    assert "Not every file could be compared" in our_comments()[0]


def test_a_fork_gets_the_report_in_the_summary(monkeypatch):
    monkeypatch.setenv("READ_ONLY", "1")
    check_out_merge((EXAMPLES / "new.rbxlx").read_bytes())
    assert "::warning::" in script("comment.sh")
    assert "Seat" in file_of("GITHUB_STEP_SUMMARY").read_text()


def test_a_checkout_without_the_parents_gets_advice():
    git("init")
    git("commit", "--allow-empty", "--message=Merge")
    assert "fetch-depth: 2" in script("comment.sh", status=2)


def test_the_release_of_the_actions_own_version_is_installed_if_its_checksum_fits():
    version = subprocess.check_output(["goldendiff", "--version"], text=True).split()[1]
    release = file_of("ASSETS") / f"team/goldendiff/v{version}"
    release.mkdir(parents=True)
    archive = release / f"goldendiff-{version}-macos-aarch64.zip"
    with zipfile.ZipFile(archive, "w") as packed:
        packed.write(os.environ["GOLDENDIFF"], "goldendiff")

    (release / "SHA256SUMS").write_text(f"{'0' * 64}  {archive.name}\n")
    assert "checksum" in script("install.sh", status=2)
    assert not file_of("GITHUB_PATH").exists()

    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    (release / "SHA256SUMS").write_text(f"{checksum}  {archive.name}\n")
    script("install.sh")
    installed = Path(file_of("GITHUB_PATH").read_text().strip(), "goldendiff")
    assert version in subprocess.check_output([installed, "--version"], text=True)
