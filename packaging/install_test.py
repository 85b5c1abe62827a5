import json
import os
import shlex
from pathlib import Path

import pytest

from conftest import EXAMPLE_CHANGES, EXAMPLES, PLACES, ROOT, check_server, listed_changes, run


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    # Twice, since an upgrade installs over the last one.
    for _ in range(2):
        assert run(ROOT / "dev", "install", "my prefix", cwd=folder) == ""
    return folder / "my prefix"


def pkg_config(prefix, *flags):
    environment = {**os.environ, "PKG_CONFIG_PATH": str(prefix / "lib/pkgconfig")}
    return shlex.split(run("pkg-config", *flags, "goldendiff", env=environment))


def test_the_command_runs(prefix, pair):
    report = run(prefix / "bin/goldendiff", "diff", "--format", "json", *pair, status=1)
    assert json.loads(report)["changes"]


def test_the_command_finds_its_server(prefix):
    check_server(prefix / "bin/goldendiff")


def test_the_manual_and_completions_are_installed(prefix):
    share = prefix / "share"
    assert "convert" in (share / "man/man1/goldendiff.1").read_text()
    for file in ("zsh/site-functions/_goldendiff", "fish/vendor_completions.d/goldendiff.fish"):
        assert "complete" in (share / file).read_text()
    script = 'source "$0"; COMP_WORDS=(g conv) COMP_CWORD=1; _goldendiff "$1" conv; echo $COMPREPLY'
    completion = share / "bash-completion/completions/goldendiff"
    assert run("bash", "-c", script, completion, prefix / "bin/goldendiff") == "convert\n"


def test_a_c_program_builds_with_pkg_config_alone(prefix):
    run("cc", EXAMPLES / "list_changes.c", *pkg_config(prefix, "--cflags", "--libs"))
    assert listed_changes("./a.out") == EXAMPLE_CHANGES
    assert "[libgoldendiff.so.0]" in run("readelf", "--dynamic", "a.out")
    assert pkg_config(prefix, "--modversion")[0] in run(prefix / "bin/goldendiff", "--version")


def test_the_static_library_needs_only_the_compilers_own(prefix):
    flags = pkg_config(prefix, "--static", "--cflags", "--libs")
    run("cc", "-static", EXAMPLES / "list_changes.c", *flags)
    assert listed_changes("./a.out") == EXAMPLE_CHANGES


def test_the_static_library_leaves_a_programs_own_symbols_alone(prefix):
    Path("own.cc").write_text(
        "#include <cstdlib>\n"
        'extern "C" void XXH3_128bits() { std::abort(); }\n'
        'extern "C" void LZ4_decompress_safe() { std::abort(); }\n'
    )
    sources = [EXAMPLES / "unanchored_parts.cc", "own.cc"]
    run("c++", f"-I{prefix}/include", *sources, prefix / "lib/libgoldendiff.a")
    run(prefix / "bin/goldendiff", "convert", PLACES[0], "old.rbxl")
    assert run("./a.out", "old.rbxl", status=1) == "Part Workspace.Car.Body\n"


def test_cmake_finds_both_libraries(prefix):
    run("cmake", "-S", EXAMPLES, "-B", ".", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", ".")
    assert listed_changes("./list_changes") == EXAMPLE_CHANGES
    assert run("./unanchored_parts", PLACES[0], status=1) == "Part Workspace.Car.Body\n"
