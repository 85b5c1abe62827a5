import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def run(*arguments, status=0, **options):
    """Runs the command. Gives all that it printed, with its line ends as they are."""
    command = [os.environ["GOLDENDIFF"], *map(str, arguments)]
    options = {"stdout": subprocess.PIPE, "input": b""} | options
    result = subprocess.run(command, stderr=subprocess.PIPE, timeout=120, check=False, **options)
    printed = ((result.stdout or b"") + result.stderr).decode()
    assert result.returncode == status, printed
    return printed


def car(path, body="Körper", seat="0"):
    """Writes a model, in the encoding that its extension names."""
    xml = f"""<roblox version="4"><Item class="Model"><Properties>
      <string name="Name">Car</string></Properties>
      <Item class="Part"><Properties><string name="Name">{body}</string></Properties></Item>
      <Item class="Seat"><Properties><string name="Name">Seat</string>
        <float name="Transparency">{seat}</float></Properties></Item></Item></roblox>"""
    run("convert", "-", path, input=xml.encode())
    return Path(path)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test starts in an empty folder whose name fits in no single-byte code page."""
    work = tmp_path / "Müller's ゲーム 🚗"
    work.mkdir()
    monkeypatch.chdir(work)
    return work
