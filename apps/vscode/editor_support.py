"""Runs code-server with the extension in it, and uses it through Chromium."""

import json
import os
import re
import signal
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from browser import Browser
from resolver_support import eventually

# The documents of our visible tab, from the outside in. In code-server they share an origin.
TAB_DOCUMENTS = """(function inside(page) {
    return [...page.querySelectorAll("iframe")]
        .filter(frame => frame.checkVisibility({visibilityProperty: true}) && frame.contentDocument)
        .flatMap(frame => [frame.contentDocument, ...inside(frame.contentDocument)]);
})(document)"""


@contextmanager
def code_server(folder: Path, extension: Path) -> Iterator[str]:
    """Keeps its state in `folder`, and gives its address."""
    command = ["code-server", f"--user-data-dir={folder}", f"--extensions-dir={folder}/extensions"]
    # With no gallery and no telemetry, it asks no other computer for anything. The built-in
    # extensions heed only the setting, and not the flag.
    (folder / "User").mkdir()
    (folder / "User/settings.json").write_text(json.dumps({"telemetry.telemetryLevel": "off"}))
    environment = os.environ | {"HOME": str(folder), "EXTENSIONS_GALLERY": "{}"}
    subprocess.run([*command, f"--install-extension={extension}"], env=environment, check=True)
    command += ["--auth=none", "--bind-addr=127.0.0.1:0", "--disable-telemetry"]
    command += ["--disable-update-check", "--disable-workspace-trust", "--ignore-last-opened"]
    log = folder / "log.txt"
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, env=environment, start_new_session=True)
    try:
        found = eventually(lambda: re.findall(r"listening on (http://\S+)", log.read_text()), 120)
        yield found[0]
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Editor:
    def __init__(self, browser: Browser, folder: Path) -> None:
        self.browser = browser
        self.settings = folder / "Machine/settings.json"

    def configure(self, command: str) -> None:
        self.settings.parent.mkdir(exist_ok=True)
        settings = {
            "chat.disableAIFeatures": True,
            "goldendiff.path": command,
            "remote.autoForwardPorts": False,
            "workbench.secondarySideBar.defaultVisibility": "hidden",
            "workbench.startupEditor": "none",
        }
        self.settings.write_text(json.dumps(settings))

    def open_folder(self, address: str, folder: Path) -> None:
        self.browser.resize(1400, 1000)
        self.browser.call("Page.navigate", url=f"{address}?folder={folder}")
        # Git's branch shows once the extensions have started.
        eventually(lambda: "main" in " ".join(self.browser.texts(".statusbar-item")), 300)

    def open_file(self, name: str) -> None:
        self._open_in("Explorer", ".explorer-folders-view", name)

    def open_change(self, name: str) -> None:
        self._open_in("Source Control", ".scm-view", name)

    def _open_in(self, view: str, selector: str, name: str) -> None:
        icon = f'.activitybar a[aria-label^="{view}"]'
        eventually(lambda: self.browser.texts(icon))
        if not self.browser.texts(selector):
            self.browser.click(icon)
        # A click is lost if the list is being drawn again.
        eventually(lambda: self._select(selector, name))

    def _select(self, selector: str, name: str) -> bool:
        self.browser.click(f"{selector} .label-name", name)
        self.browser.settle()
        return name in self.browser.texts(f"{selector} .selected .label-name")

    def tab_text(self) -> str:
        texts = f"{TAB_DOCUMENTS}.map(page => page.body ? page.body.innerText : '')"
        return "\n".join(self.browser.evaluate(texts))

    def wait_for(self, *texts: str) -> None:
        eventually(lambda: all(text in self.tab_text() for text in texts))

    def click_in_tab(self, selector: str, text: str) -> None:
        centre = f"""{TAB_DOCUMENTS}
            .flatMap(page => [...page.querySelectorAll({json.dumps(selector)})])
            .filter(it => it.textContent.includes({json.dumps(text)}) && !it.disabled)
            .map(it => {{
                let {{x, y, width, height}} = it.getBoundingClientRect();
                while ((it = it.ownerDocument.defaultView.frameElement)) {{
                    x += it.getBoundingClientRect().x;
                    y += it.getBoundingClientRect().y;
                }}
                return [x + width / 2, y + height / 2];
            }})[0]"""
        self.browser.click_at(*eventually(lambda: self.browser.evaluate(centre)))
