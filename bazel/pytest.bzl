"""Runs Python tests with the pytest that `./dev test` installs."""

def gd_pytest(name, srcs = None, programs = None, data = [], **kwargs):
    """One pytest run over the folder's `*_test.py` files.

    The tests start in a read-only copy of the workspace that holds only their data. The workspace
    root and the folder are importable, and `lune` is on the PATH.

    Args:
      name: the target's name.
      srcs: the files to collect. The folder's other Python files are there to import.
      programs: environment variable to label; each gets its file's absolute path. By default
        GOLDENDIFF names the command.
      data: other files that the tests read, by their paths in the workspace.
      **kwargs: passed to `sh_test`.
    """
    srcs = native.glob(["*_test.py"]) if srcs == None else srcs
    programs = {"GOLDENDIFF": "//apps/cli:goldendiff"} if programs == None else programs
    files = srcs + native.glob(["*.py"], exclude = ["*_test.py"]) + programs.values() + data
    native.sh_test(
        name = name,
        srcs = ["//bazel:run_pytest.sh"],
        args = ["$(rootpath @goldendiff_tools//:path)"] +
               ["%s=$(rootpath %s)" % program for program in programs.items()] +
               ["--"] + ["$(rootpath %s)" % src for src in srcs],
        data = depset(files).to_list() + ["@goldendiff_tools//:path"],
        **kwargs
    )
