"""The `golden` fixture and `--golden-update`. pytest loads this once the package is installed."""

import hashlib
import os
import re
from pathlib import Path
from typing import Unpack

import pytest

from . import _native
from ._diff import diff
from ._document import Document, Source, to_document
from ._errors import DamagedError, NotFoundError
from ._options import ViewOptions

__all__ = ["Golden"]

_LONGEST_NAME = 120


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("goldendiff").addoption(
        "--golden-update", action="store_true", help="write the goldens that are missing or differ"
    )


class Golden:
    """Call it with a model to compare the model with this test's stored golden."""

    def __init__(self, folder: Path, test_name: str, update: bool) -> None:
        self._folder = folder
        self._test_name = test_name
        self._update = update
        self._unnamed_count = 0
        self._used: set[Path] = set()

    def __call__(
        self, model: Source, name: str | None = None, **options: Unpack[ViewOptions]
    ) -> None:
        """`name` tells several goldens of one test apart; without it they are numbered."""
        __tracebackhide__ = True
        path = self._path(name)
        if path in self._used:
            pytest.fail(f"this test has used {path} already. Give this golden another name.")
        self._used.add(path)
        document = to_document(model, options)
        first_line, _, blocks = document.dump(**options).partition("\n")
        problem, comments = _compare(path, first_line, document, options)
        if any(re.match(r"#\s*[+-]unit", comment) for comment in comments):
            pytest.fail(f"{path} has a unit, which pytest does not check. Assert with `find`.")
        if problem and self._update:
            path.parent.mkdir(parents=True, exist_ok=True)
            text = "\n".join([first_line, *comments, blocks])
            _native.file_write(*_native.sized(os.fsencode(path)), *_native.sized(text))
        elif problem:
            pytest.fail(f"{problem}\nIf this is intended, run: pytest --golden-update")

    def _path(self, name: str | None) -> Path:
        if name is None:
            self._unnamed_count += 1
            name = str(self._unnamed_count) if self._unnamed_count > 1 else ""
        return self._folder / (
            _file_name(f"{self._test_name}.{name}" if name else self._test_name) + ".golden"
        )


def _file_name(name: str) -> str:
    """Safe on every system. A name that must change gains a hash, so that two cannot become one."""
    safe = re.sub(r"[^A-Za-z0-9_.\[\]-]", "_", name)[:_LONGEST_NAME]
    if safe == name:
        return name
    return f"{safe}-{hashlib.sha256(name.encode(errors='surrogatepass')).hexdigest()[:8]}"


def _compare(
    path: Path, first_line: str, document: Document, options: ViewOptions
) -> tuple[str, list[str]]:
    """Why the stored golden fails, if it does, and the comments that an update must keep."""
    try:
        stored = to_document(path, options)
    except NotFoundError:
        return f"{path} does not exist", []
    except DamagedError as error:
        return str(error), []
    old_line, *comments = (line for line in stored.dump().split("\n") if line.startswith("#"))
    # The options in a golden's first line would go on hiding what the test no longer hides.
    if old_line != first_line:
        return f"{path} starts `{old_line}`, but the test's options give `{first_line}`", comments
    changes = diff(stored, document, **options)
    return f"the model differs from {path}\n{changes}".rstrip() if changes else "", comments


@pytest.fixture
def golden(request: pytest.FixtureRequest) -> Golden:
    """Compares a model with the golden in `__goldens__/MODULE/`, beside the test's file."""
    test_name = request.node.nodeid.partition("::")[2].replace("::", ".")
    folder = request.path.parent / "__goldens__" / request.path.stem
    return Golden(folder, test_name, request.config.getoption("--golden-update"))
