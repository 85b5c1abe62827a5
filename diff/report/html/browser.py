"""Drives one page of headless Chromium through its DevTools pipe."""

import base64
import json
import os
import shutil
import subprocess
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-quic",
    "--disable-sync",
    # WebGL without a graphics card.
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
]


class Driver(ABC):
    """What a test can do in any browser."""

    @abstractmethod
    def evaluate(self, expression: str) -> Any:
        """Evaluates it in the page, and waits if it gives a promise."""

    @abstractmethod
    def click_at(self, x: float, y: float) -> None: ...

    def wait_for_frame(self) -> None:
        self.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")

    def texts(self, selector: str) -> list[str]:
        """Of the elements that are displayed."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return list(
            self.evaluate(f"{found}.filter(e => e.checkVisibility()).map(e => e.textContent)")
        )

    def click(self, selector: str, text: str = "") -> None:
        """Clicks the first such element that holds the text."""
        x, y = self.evaluate(f"""(() => {{
            const target = [...document.querySelectorAll({json.dumps(selector)})]
                .find(e => e.textContent.includes({json.dumps(text)}));
            target.scrollIntoView({{block: "nearest"}});
            const box = target.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }})()""")
        self.click_at(x, y)

    def settle(self) -> None:
        """A picture is prepared a frame after the rest, and drawn in the next."""
        for _ in range(3):
            self.wait_for_frame()


class Browser(Driver):
    def __init__(self, profile: Path) -> None:
        program = shutil.which("chromium")
        assert program, "chromium is not on the PATH; `./dev test` installs it"
        flags = [*FLAGS, f"--user-data-dir={profile}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium refuses to start as root with its sandbox.
        # Chromium reads commands from descriptor 3, and answers on 4.
        redirect = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
        self._process = subprocess.Popen(
            ["sh", "-c", redirect, "sh", program, *flags, "about:blank"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._unread = b""
        self._call_count = 0
        self._session: dict[str, str] = {}
        self.events: list[dict[str, Any]] = []
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(1200, 720)

    def resize(self, width: int, height: int) -> None:
        self.call(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )

    def close(self) -> None:
        self._process.communicate(timeout=60)  # It exits when its pipe closes.

    def _receive(self) -> dict[str, Any]:
        assert self._process.stdout
        while b"\0" not in self._unread:
            data = os.read(self._process.stdout.fileno(), 1 << 20)
            assert data, "Chromium has exited"
            self._unread += data
        text, _, self._unread = self._unread.partition(b"\0")
        message: dict[str, Any] = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **parameters: object) -> Any:
        assert self._process.stdin
        self._call_count += 1
        request = {"id": self._call_count, "method": method, "params": parameters, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        self._process.stdin.flush()
        while (message := self._receive()).get("id") != self._call_count:
            pass
        assert "error" not in message, message
        return message["result"]

    def events_of(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, page: Path, fragment: str = "") -> None:
        self.visit(page.resolve().as_uri() + fragment)

    def visit(self, address: str) -> None:
        # A change of the fragment alone would not load the page.
        if address.startswith(self.evaluate("location.href").partition("#")[0] + "#"):
            self._load("Page.navigate", url="about:blank")
        self._load("Page.navigate", url=address)
        self.settle()

    def reload(self) -> None:
        self._load("Page.reload")
        self.settle()

    def _load(self, method: str, **parameters: object) -> None:
        self.events.clear()
        self.call(method, **parameters)
        while not self.events_of("Page.loadEventFired"):
            self._receive()

    def evaluate(self, expression: str) -> Any:
        answer = self.call(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def click_at(self, x: float, y: float) -> None:
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def drag(self, start: list[float], end: list[float]) -> None:
        for kind, (x, y) in (("Pressed", start), ("Moved", end), ("Released", end)):
            self.call(
                "Input.dispatchMouseEvent",
                type=f"mouse{kind}",
                x=x,
                y=y,
                button="left",
                buttons=1,
                clickCount=1,
            )

    def copy(self) -> None:
        self.call("Input.dispatchKeyEvent", type="keyDown", commands=["copy"])

    def paste(self) -> None:
        self.call("Input.dispatchKeyEvent", type="keyDown", commands=["paste"])

    def press(self, *keys: str) -> None:
        for key in keys:
            text = key if len(key) == 1 else ""
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=text)

    def screenshot(self) -> bytes:
        self.settle()
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def problems(self) -> list[Any]:
        """Exceptions, and errors such as a refusal by the page's policy, since `open`."""
        logged = [each["entry"] for each in self.events_of("Log.entryAdded")]
        printed = self.events_of("Runtime.consoleAPICalled")
        return [
            *self.events_of("Runtime.exceptionThrown"),
            *(entry for entry in logged if entry["level"] == "error"),
            *(call for call in printed if call["type"] == "error"),
        ]
