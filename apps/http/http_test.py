import contextlib
import http.client
import os
import select
import shutil
import socket
import subprocess

import pytest
from apps.server.serving import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.mark.parametrize("sent", [b"", b"GET /pi"])
def test_idle_connections_keep_nobody_waiting(server, sent):
    with contextlib.ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        idle = [stack.enter_context(socket.create_connection(address)) for _ in range(100)]
        for connection in idle:
            connection.sendall(sent)
        assert server.ask("/ping") == ("OK", "")
        # The answer came before the server had given up on all of those.
        assert len(select.select(idle, [], [], 0)[0]) < len(idle) / 2


def test_an_answer_is_whole_and_not_compressed(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("GET", "/list", headers={"Accept-Encoding": "br", "Range": "bytes=1-"})
    with contextlib.closing(connection):
        assert connection.getresponse().read().strip() == b"[]"


def test_a_form_is_refused(server):
    form = {"Content-Type": "multipart/form-data; boundary=a"}
    assert server.ask("/diff", b"", form) == ("ERROR", "post the content itself, not a form")


def test_the_command_says_so_if_its_sibling_is_missing(tmp_path):
    alone = shutil.copy(os.environ["GOLDENDIFF"], tmp_path)
    arguments = [alone, "serve", tmp_path, "--port", "0"]
    result = subprocess.run(arguments, capture_output=True, text=True, timeout=60, check=False)
    assert result.returncode == 2
    assert "goldendiff-server" in result.stderr
    assert "must stay there" in result.stderr
