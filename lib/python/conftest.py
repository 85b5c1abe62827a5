import os
import subprocess
from pathlib import Path

import pytest

pytest_plugins = ["pytester"]


def item(class_name, name, *content, children="", referent=None):
    """The XML of one instance. `content` is its properties."""
    return (
        f'<Item class="{class_name}" referent="{referent or name}"><Properties>'
        f'<string name="Name">{name}</string>{"".join(content)}</Properties>{children}</Item>'
    )


def model(*items):
    return f'<roblox version="4">{"".join(items)}</roblox>'.encode()


def command(*arguments):
    """What the goldendiff command prints."""
    result = subprocess.run([os.environ["GOLDENDIFF"], *arguments], capture_output=True)
    assert result.returncode in (0, 1), result.stderr
    return result.stdout.decode()


@pytest.fixture
def shared():
    if not os.path.isdir(os.environ.get("GOLDENDIFF_SHARED", "")):
        pytest.skip("needs the real files in ../shared")
    return Path(os.environ["GOLDENDIFF_SHARED"])
