"""Drives one page of Firefox through its Marionette port."""

import json
import shutil
import socket
import subprocess
import time
from pathlib import Path
from typing import Any

from browser import Driver

PREFERENCES = {
    "marionette.port": 0,  # Any free one, which Firefox writes into the profile.
    "network.dns.disabled": True,  # A test reads only files, so Firefox need not reach any host.
    "webgl.force-enabled": True,  # Also without a graphics card.
}
START_SECONDS = 120
# WebDriver's codes for keys that are no character.
KEYS = {"Control": "\ue009", "Enter": "\ue007", "Escape": "\ue00c", "ArrowDown": "\ue015"}


class Firefox(Driver):
    def __init__(self, profile: Path) -> None:
        program = shutil.which("firefox-esr")
        assert program, "firefox-esr is not on the PATH; `./dev browsers` installs it"
        (profile / "user.js").write_text(
            "".join(
                f'user_pref("{key}", {json.dumps(each)});\n' for key, each in PREFERENCES.items()
            )
        )
        # Headless Firefox has no WebGL, so it gets a display of its own.
        self._process = subprocess.Popen(
            ["xvfb-run", "--auto-servernum", program, "--marionette", "--profile", profile],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        port_file = profile / "MarionetteActivePort"
        deadline = time.monotonic() + START_SECONDS
        while not (port_file.exists() and port_file.read_text()):
            assert self._process.poll() is None, "Firefox has exited"
            assert time.monotonic() < deadline, "Firefox did not start"
            time.sleep(0.2)
        self._socket = socket.create_connection(("127.0.0.1", int(port_file.read_text())))
        self._stream = self._socket.makefile("rb")
        self._receive()  # Its greeting.
        self.call("WebDriver:NewSession")
        self.call("WebDriver:SetWindowRect", width=1200, height=800)

    def close(self) -> None:
        self.call("Marionette:Quit", flags=["eForceQuit"])
        self._stream.close()
        self._socket.close()
        self._process.wait(timeout=60)

    def _receive(self) -> Any:
        """A message is its size in digits, a colon, and JSON."""
        size = b""
        while (byte := self._stream.read(1)) != b":":
            assert byte, "Firefox has exited"
            size += byte
        return json.loads(self._stream.read(int(size)))

    def call(self, command: str, **parameters: object) -> Any:
        request = json.dumps([0, 1, command, parameters]).encode()
        self._socket.sendall(b"%d:%s" % (len(request), request))
        _, _, error, result = self._receive()
        assert error is None, error
        return result

    def open(self, page: Path) -> None:
        self.call("WebDriver:Navigate", url=page.resolve().as_uri())
        self.settle()

    def evaluate(self, expression: str) -> Any:
        return self.call("WebDriver:ExecuteScript", script=f"return {expression}", args=[])["value"]

    def _perform(self, kind: str, actions: list[dict[str, object]]) -> None:
        self.call(
            "WebDriver:PerformActions", actions=[{"type": kind, "id": kind, "actions": actions}]
        )

    def drag(self, start: list[float], end: list[float]) -> None:
        actions: list[dict[str, object]] = []
        for (x, y), kind in ((start, "pointerDown"), (end, "pointerUp")):
            actions.append({"type": "pointerMove", "x": round(x), "y": round(y)})
            actions.append({"type": kind, "button": 0})
        self._perform("pointer", actions)

    def click_at(self, x: float, y: float) -> None:
        self.drag([x, y], [x, y])

    def press(self, *keys: str) -> None:
        for key in keys:
            self.hold(key)

    def hold(self, *keys: str) -> None:
        """Presses the keys together."""
        codes = [KEYS.get(key, key) for key in keys]
        self._perform(
            "key",
            [{"type": kind, "value": code} for kind in ("keyDown", "keyUp") for code in codes],
        )
