"""What the tests of the server, the plugin and the specs share."""

import http.client
import os
import re
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Self
from xml.sax.saxutils import escape


def goldendiff(
    *arguments: str | Path, status: int = 0, env: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(
        [os.environ["GOLDENDIFF"], *arguments],
        capture_output=True,
        text=True,
        timeout=200,
        env={**os.environ, **(env or {})},
        check=False,
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result


def item(class_name: str, name: str, *children: str, properties: str = "") -> str:
    named = f'<string name="Name">{escape(name)}</string>{properties}'
    return f'<Item class="{class_name}"><Properties>{named}</Properties>{"".join(children)}</Item>'


def module(name: str, source: str) -> str:
    properties = f'<ProtectedString name="Source">{escape(source)}</ProtectedString>'
    return item("ModuleScript", name, properties=properties)


def model(*roots: str) -> str:
    return f'<roblox version="4">{"".join(roots)}</roblox>'


def car(anchored: bool = True) -> str:
    anchor = f'<bool name="Anchored">{str(anchored).lower()}</bool>'
    return item("Model", "Car", item("Part", "Body", properties=anchor))


def golden_of(path: Path) -> Path:
    return path.with_name(path.name + ".golden")


def add_test(path: Path, content: str | bytes, directives: Iterable[str] = ()) -> Path:
    """Writes an input, and the golden that the command dumps for it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    first_line, _, rest = goldendiff("dump", path).stdout.partition("\n")
    golden_of(path).write_text("\n".join([first_line, *directives, rest]))
    return path


class Server:
    """`goldendiff serve`, by default on a free port."""

    def __init__(
        self, *arguments: str | Path, port: int = 0, env: Mapping[str, str] | None = None
    ) -> None:
        self.process = subprocess.Popen(
            [os.environ["GOLDENDIFF"], "serve", *arguments, "--port", str(port)],
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, **(env or {})},
        )
        assert self.process.stderr
        greeting = self.process.stderr.readline()
        address = re.search(r"http://127\.0\.0\.1:(\d+)", greeting)
        assert address, greeting
        self.port = int(address[1])

    def ask(
        self,
        target: str,
        body: bytes | Iterable[bytes] | None = None,
        headers: Mapping[str, str] | None = None,
        method: str | None = None,
    ) -> tuple[str, str]:
        """The answer's X-Type and body."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            method = method or ("GET" if body is None else "POST")
            connection.request(method, target, body, headers or {})
            response = connection.getresponse()
            assert response.status == 200
            return response.headers["X-Type"], response.read().decode()
        finally:
            connection.close()

    def stop(self) -> None:
        self.process.terminate()
        self.process.communicate()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
