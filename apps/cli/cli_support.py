"""What the command's tests share: running it, and writing small models."""

import json
import os
import resource
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import pytest

GOLDENDIFF = os.environ["GOLDENDIFF"]


def run(*arguments: object, status: int = 0, **options: Any) -> subprocess.CompletedProcess[str]:
    """Runs the command, and checks its exit status."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
    result = subprocess.run([GOLDENDIFF, *map(str, arguments)], check=False, timeout=600, **options)
    assert result.returncode == status, (result.stdout, result.stderr)
    return result


def refusal(*arguments: object, **options: Any) -> str:
    """The message of a command that must fail, and print no result."""
    result = run(*arguments, status=2, **options)
    assert not result.stdout
    assert result.stderr.startswith("error: ")
    return result.stderr


def changes(*arguments: object, **options: Any) -> list[str]:
    """Each change of a diff as "op path property"."""
    result = subprocess.run(
        [GOLDENDIFF, "diff", "--format", "json", *map(str, arguments)],
        capture_output=True,
        check=False,
        **options,
    )
    assert result.returncode in (0, 1), result.stderr
    listed = json.loads(result.stdout)["changes"]
    assert result.returncode == bool(listed)
    return [
        f"{each['op']} {'.'.join(each.get('path') or each['old_path'])} "
        f"{each.get('property', '')}".strip()
        for each in listed
    ]


def item(class_name: str, name: str, *children: str, **properties: bool | float | str) -> str:
    """An instance as XML, each property on its own line."""
    lines = [f'<Item class="{class_name}">', "<Properties>"]
    for key, value in {"Name": name, **properties}.items():
        tag = {bool: "bool", str: "string"}.get(type(value), "float")
        text = str(value).lower() if tag == "bool" else escape(str(value))
        lines.append(f'<{tag} name="{key}">{text}</{tag}>')
    return "\n".join([*lines, "</Properties>", *children, "</Item>"])


def save(path: str | Path, *items: str) -> Path:
    """Writes a model, in the binary encoding if the extension says so."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    xml = "\n".join(['<roblox version="4">', *items, "</roblox>\n"])
    if path.suffix.lower() in (".rbxm", ".rbxl"):
        run("convert", "--no-config", "--", "-", path, input=xml)
    else:
        path.write_text(xml, encoding="utf-8")
    return path


def car(*extras: str, seat: float = 0, **body: bool | float | str) -> str:
    """A model with a Body that has these properties, and a Seat of this transparency."""
    parts = [item("Part", "Body", **body), item("Seat", "Seat", Transparency=seat)]
    return item("Model", "Car", *parts, *extras)


def capped(size: int, limit: int = resource.RLIMIT_AS) -> Callable[[], None]:
    """A `preexec_fn` that does what `ulimit` would."""
    return lambda: resource.setrlimit(limit, (size, size))


needs_memory_cap = pytest.mark.skipif(
    "GOLDENDIFF_SANITIZER" in os.environ,
    reason="a sanitizer cannot start with its address space capped",
)
