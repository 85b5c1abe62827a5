import shutil
from pathlib import Path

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


def test_another_bazel_workspace_can_depend_on_us(tmp_path_factory):
    Path("WORKSPACE").write_text(WORKSPACE)
    Path("BUILD").write_text(BUILD)
    shutil.copy(EXAMPLES / "list_changes.c", ".")
    bazel = ["/usr/bin/bazel", "--batch", f"--output_base={tmp_path_factory.mktemp('bazel')}"]
    # No flag of our .bazelrc applies, and none is needed. The cache only speeds up the next run.
    run(*bazel, "build", "--disk_cache=~/.cache/goldendiff/bazel", "//:tool")
    assert listed_changes("bazel-bin/tool") == EXAMPLE_CHANGES
