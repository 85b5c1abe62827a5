"""A pytest plugin that chooses which of the command's and the package's tests suit Wine."""

import pytest

# Each needs something that Windows does not have. A name is a file, or a test with any parameters.
POSIX_ONLY: dict[str, list[str]] = {}


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--wine-tests", choices=["git", "no-git"], default="no-git")


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Function]) -> None:
    left_out = {name for names in POSIX_ONLY.values() for name in names}
    wants_git = config.getoption("--wine-tests") == "git"

    def suits(test: pytest.Function) -> bool:
        names = {test.path.name, test.originalname, test.name}
        return not names & left_out and ("repository" in test.fixturenames) == wants_git

    config.hook.pytest_deselected(items=[test for test in items if not suits(test)])
    items[:] = filter(suits, items)
