import shutil

import pytest

from conftest import EXAMPLE_CHANGES, EXAMPLES, ROOT, listed_changes, run

WORKSPACE = f"""
local_repository(name = "goldendiff", path = {str(ROOT)!r})

load("@goldendiff//bazel:repositories.bzl", "goldendiff_dependencies", "offline_rules")

offline_rules()

goldendiff_dependencies()
"""

BUILD = """
cc_binary(name = "tool", srcs = ["list_changes.c"], deps = ["@goldendiff//lib:goldendiff"])
"""

# Our .bazelrc does not apply here. This workspace must compile the whole library again, so it does
# so with TSan, which saves CI a further build.
BAZELRC = """
build --define=joined=true --copt=-g1 --copt=-fsanitize=thread --linkopt=-fsanitize=thread
build --disk_cache=~/.cache/goldendiff/bazel --nosandbox_debug
test --test_output=errors --test_timeout=900 --test_env=GOLDENDIFF_SHARED
"""


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    for name, text in {"WORKSPACE": WORKSPACE, "BUILD": BUILD, ".bazelrc": BAZELRC}.items():
        (folder / name).write_text(text)
    shutil.copy(EXAMPLES / "list_changes.c", folder)
    return folder


def bazel(workspace, *arguments):
    run("/usr/bin/bazel", "--batch", f"--output_base={workspace}-output", *arguments, cwd=workspace)


def test_another_bazel_workspace_can_depend_on_us(workspace):
    bazel(workspace, "build", "//:tool")
    assert listed_changes(workspace / "bazel-bin/tool") == EXAMPLE_CHANGES


def test_the_api_tests_pass_under_tsan(workspace):
    bazel(workspace, "test", "--nocache_test_results", "@goldendiff//lib:api_test")
