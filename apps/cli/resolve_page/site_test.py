"""The server of `git resolve --browser`, with no browser."""

import http.client
import json
import os
import signal
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from cli_support import car, refusal, run
from git_support import diverge, git, holds
from resolver_support import eventually, serving

FILE = "car.rbxmx"


@pytest.fixture(autouse=True)
def conflict(repository):
    run("git", "install")
    diverge(FILE, car(seat=0.25), car(seat=0.5))
    git("merge", "topic", status=1)


def ask(address, body=None):
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc, timeout=60)
    try:
        content = None if body is None else json.dumps(body)
        connection.request("POST" if content else "GET", parts.path, content)
        response = connection.getresponse()
        return response.status, response.getheader("Location") or response.read().decode()
    finally:
        connection.close()


def enter(link):
    status, location = ask(link)
    assert status == 303
    return urljoin(link, location)


def test_the_link_works_once_and_nothing_is_served_without_it():
    with serving() as (_, link):
        for address in (urljoin(link, "/"), urljoin(link, "/state"), link[:-2] + "/"):
            assert ask(address)[0] == ask(address, {"file": 0})[0] == 403
        page = enter(link)
        assert ask(link)[0] == ask(link + "state", {"file": 0})[0] == 403
        assert "<title>" in ask(page)[1]
        assert ask(page + FILE)[0] == ask(page + "../" + FILE)[0] == 404


def test_a_wrong_request_changes_nothing():
    before = Path(FILE).read_bytes()
    with serving() as (_, link):
        page = enter(link)
        file = json.loads(ask(page + "state", {"file": 0})[1])["file"]
        keys = [file["questions"][0][0]["key"]]
        for action, request in [
            ("state", {"file": 7}),
            ("decide", {"file": 0, "keys": keys, "choice": "both"}),
            ("decide", {"file": 0, "keys": ["no such key"], "choice": "ours"}),
            ("decide", {"file": 0, "choice": "ours"}),
            ("locate", {"file": 0, "side": "ours", "instance": 99}),
            ("save", {"file": 0, "opening": file["opening"], "way": "write"}),
            ("save", {"file": 0, "opening": file["opening"], "way": "stage"}),
            ("save", []),
        ]:
            assert ask(page + action, request)[0] in (400, 409), (action, request)
    assert Path(FILE).read_bytes() == before
    assert "1 conflict left" in run("git", "resolve", "--list", status=1).stdout


def test_a_save_in_studio_that_the_page_has_not_shown_is_not_dropped():
    with serving() as (_, link):
        page = enter(link)
        file = json.loads(ask(page + "state", {"file": 0})[1])["file"]
        keys = [file["questions"][0][0]["key"]]
        ask(page + "decide", {"file": 0, "keys": keys, "choice": "theirs"})
        edited = Path(FILE).read_text().replace(">Car<", ">Racer<", 1)
        Path(FILE).write_text(edited)
        status, why = ask(page + "save", {"file": 0, "opening": file["opening"], "way": "write"})
    assert (status, "nothing was saved" in why) == (409, True)
    assert Path(FILE).read_text() == edited


def test_it_ends_when_the_merge_is_aborted():
    with serving() as resolver:
        page = enter(resolver.link)
        ask(page + "state", {"file": 0})
        git("merge", "--abort")
        assert "no longer has this conflict" in ask(page + "state", {"file": 0})[1]
        assert "git status" in resolver.ending()
    assert holds(FILE, car(seat=0.25))


def test_ctrl_c_ends_it():
    with serving() as resolver:
        enter(resolver.link)
        resolver.process.send_signal(signal.SIGINT)
        resolver.ending(-signal.SIGINT)


def test_it_opens_the_link_on_the_desktop(monkeypatch):
    opener, opened = Path.home() / "xdg-open", Path.home() / "opened"
    opener.write_text('#!/bin/sh\nprintf %s "$1" > "$HOME/opened"\n')
    opener.chmod(0o755)
    monkeypatch.setenv("PATH", str(opener.parent), prepend=os.pathsep)
    with serving(FILE) as (_, link):
        assert eventually(lambda: opened.exists() and opened.read_text()) == link


def test_flags_that_do_not_go_with_it():
    assert "exclude" in refusal("git", "resolve", "--browser", "--ours")
    assert "--browser" in refusal("git", "resolve", "--no-open")
