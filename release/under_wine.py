"""A pytest plugin that chooses which of the command's and the package's tests suit Wine."""

import pytest

# By reason. A name is a file, a test, or a test with its parameters.
LEFT_OUT = {
    "needs ulimit, signals, modes or devices": [
        "faults_test.py",
        "limits_test.py",
        "test_ctrl_c_stops_a_long_call",
    ],
    "needs a pipe with a path": [
        "test_a_call_releases_the_gil",
        "test_goldens_empty_files_standard_input_and_pipes",
    ],
    "needs a name that Windows forbids": ["test_check_writes_markdown"],
    "needs git or its shell": [
        "chains_test.py",
        "test_a_repository_is_cloned_at_its_revision_once",
        "test_exec_failures_count_under_any_name",
    ],
    "is slow, and same_output_test.py reads the same files": ["test_no_real_file_fails"],
}


def suits_wine(test: pytest.Function) -> bool:
    names = {test.path.name, test.originalname, test.name}
    needs_git = "repository" in test.fixturenames
    return not needs_git and all(names.isdisjoint(listed) for listed in LEFT_OUT.values())


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Function]) -> None:
    config.hook.pytest_deselected(items=[test for test in items if not suits_wine(test)])
    items[:] = filter(suits_wine, items)
