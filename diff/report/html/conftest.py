import os
import subprocess

import pytest
from browser import Browser
from page_models import save


@pytest.fixture(scope="session")
def run():
    def run_command(*arguments, status=0):
        result = subprocess.run(
            [os.environ["GOLDENDIFF"], *map(str, arguments)], capture_output=True, check=False
        )
        assert status is None or result.returncode == status, result.stderr
        return result.stdout.decode()

    return run_command


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    started = Browser(tmp_path_factory.mktemp("profile"))
    yield started
    started.close()


@pytest.fixture
def write_report(run, tmp_path):
    def write(*arguments, status=1):
        page = tmp_path / "report.html"
        run("diff", "--no-config", "--format", "html", "-o", page, *arguments, status=status)
        return page

    return write


@pytest.fixture
def show(browser, write_report):
    def open_report(*arguments, status=1, fragment=""):
        page = write_report(*arguments, status=status)
        browser.open(page, fragment)
        return page

    yield open_report
    assert browser.problems() == []


@pytest.fixture
def show_models(show, tmp_path):
    def open_models(old, new, **options):
        return show(save(tmp_path / "a.rbxmx", old), save(tmp_path / "b.rbxmx", new), **options)

    return open_models
