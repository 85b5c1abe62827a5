"""Clients that were written against a release of `goldendiff serve` get the same answers."""

import http.client
import json
import shutil
import tomllib
from pathlib import Path

import pytest
from apps.server.serving import Server

FROZEN = Path("testdata/frozen").absolute()


def includes(actual, frozen):
    """Whether `actual` is `frozen`, apart from added fields and entries."""
    if isinstance(frozen, dict):
        return all(key in actual and includes(actual[key], value) for key, value in frozen.items())
    if isinstance(frozen, list) and isinstance(frozen[0], dict | list):
        return all(any(includes(candidate, entry) for candidate in actual) for entry in frozen)
    return actual == frozen


@pytest.mark.parametrize("sample", ["server/routes.toml", "second/routes.toml"])
def test_each_route_answers_as_it_did(tmp_path, sample):
    shutil.copytree(FROZEN / "server/served", tmp_path / "served", copy_function=shutil.copyfile)
    (tmp_path / "content").mkdir()
    body = ""
    with Server(tmp_path / "served", "--studio", tmp_path) as server:
        for exchange in tomllib.loads((FROZEN / sample).read_text())["exchange"]:
            method = "post" if "post" in exchange else "get"
            connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
            connection.request(method.upper(), exchange[method].format(body), exchange.get("send"))
            response = connection.getresponse()
            body = response.read().decode()
            connection.close()

            seen = exchange, body
            assert (response.status, response.headers["X-Type"]) == (200, exchange["type"]), seen
            for name, value in exchange.get("headers", {}).items():
                assert response.headers[name] == value, seen
            assert body == exchange.get("body", body), seen
            assert exchange.get("has", "") in body, seen
            if "json" in exchange:
                assert includes(json.loads(body), exchange["json"]), exchange
            if "writes" in exchange:
                assert (tmp_path / exchange["writes"]).is_file(), seen
