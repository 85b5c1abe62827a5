"""A pytest plugin that leaves out those of the project's tests that cannot run under Wine."""

import inspect
import re

import pytest

# Each reason has a pattern, which is sought in a test's source, name and decorators included.
LEFT_OUT = {
    "needs git or its shell": r"repository|\bgit\b|--exec",
    "needs a symbolic link, which Wine shows as its target": r"symlink_to|os\.symlink",
    "needs a signal, a limit or a special file": r"signal\.|preexec_fn|mkfifo|<\(cat",
    "needs a terminal, which wine_test.py covers": r"_terminal|openpty",
    "needs a name that Windows forbids": (
        r"test_check_writes_markdown|test_odd_file_names|test_reports_hold_any_name"
        r"|test_exec_gets_any_name"
    ),
    "looks for Studio as on another system": r"test_each_sync_looks|test_macos_bundle",
    "is slow": r"test_no_real_file_fails|test_eight_clients|test_a_killed_update",
}


def suits_wine(test: pytest.Function) -> bool:
    text = " ".join([inspect.getsource(test.function), *test.fixturenames])
    return not any(re.search(pattern, text) for pattern in LEFT_OUT.values())


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Function]) -> None:
    config.hook.pytest_deselected(items=[test for test in items if not suits_wine(test)])
    items[:] = filter(suits_wine, items)
