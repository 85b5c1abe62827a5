"""Help, mistakes in the arguments, the man page and completions."""

import re
import subprocess

import pytest
from cli_support import GOLDENDIFF, refusal, run


def test_every_command_has_help_and_a_part_of_the_man_page():
    overview = run("--help").stdout
    assert run(status=2).stderr == overview
    commands = re.findall(r"^  (\w+(?: \w+)?)  +\w", overview, re.MULTILINE)
    assert {"diff", "dump", "convert", "generate", "git install"} <= set(commands)
    page = run("man").stdout.replace("\\-", "-")
    for command in commands:
        text = run(*command.split(), "--help").stdout
        assert text == run("help", *command.split()).stdout
        assert text.splitlines()[0].removeprefix("Usage: ") in page
        for flag in re.findall(r"^  (?:-\w,|   ) (--[\w-]+)", text, re.MULTILINE):
            assert flag in page or flag == "--help"
    version = r"goldendiff \d+\.\d+\.\d+\nIts schema is of Roblox release \d{3,}\.\n"
    assert re.fullmatch(version, run("--version").stdout)
    assert "git uninstall" in run("git", status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("dmup a.rbxm", "dmup: no such command or file"),
        ("git instal", "there is no command git instal"),
        ("a.rbxm", "NEW is missing"),
        ("dump a.rbxm b.rbxm", "one argument too many: b.rbxm"),
        ("a.rbxm b.rbxm --ignroe x", "there is no option --ignroe"),
        ("a.rbxm b.rbxm --ignore", "--ignore"),
        ("a.rbxm b.rbxm --format yaml", "--format: expected text|json|"),
        ("a.rbxm b.rbxm --tolerance 0,1", "--tolerance: expected a number"),
        ("a.rbxm b.rbxm --stat -f json", "exclude each other"),
        ("a.rbxm b.rbxm --config none.toml", "none.toml"),
        ("generate", "--output is missing"),
        ("generate -o a.rbxl --seed -1", "--seed: expected a whole number"),
        ("generate -o a.rbxl --edits 2", "--edits needs --from"),
        ("completions csh", "expected bash|zsh|fish"),
    ],
)
def test_a_mistake_is_named(arguments, cause):
    assert cause in refusal(*arguments.split())


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("du", ["dump"]),
        ("git un", ["uninstall"]),
        ("dump --o", ["--only", "--ordered", "--output"]),
        ("dump --format ''", ["json", "text"]),
        ("a.rbxm --tol", ["--tolerance"]),
        ("completions z", ["zsh"]),
        ("dump ''", []),
    ],
)
def test_bash_completes(typed, expected):
    script = f"""source <("$0" completions bash)
        COMP_WORDS=("$0" {typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _goldendiff "$0" "${{COMP_WORDS[-1]}}"; echo "${{COMPREPLY[@]}}" """
    output = subprocess.check_output(["bash", "-c", script, GOLDENDIFF], text=True)
    assert output.split() == expected
