"""Makes histories for the tests of the history commands, and asks them questions."""

import json
from typing import Any

from cli_support import run, save
from git_support import git


def commit(subject: str, *items: str, path: str = "m.rbxmx") -> None:
    """Commits the working tree, after saving any items as the file."""
    if items:
        save(path, *items)
    git("add", "--all")
    git("commit", "--quiet", "--allow-empty", "--message", subject)


def merge(branch: str, *items: str) -> None:
    """Commits a merge whose file holds these items."""
    git("merge", "--no-commit", "--no-ff", "--strategy", "ours", branch)
    commit("merge", *items)


def log(*arguments: object, status: int = 0) -> list[dict[str, Any]]:
    output = run("log", "--format", "json", *arguments, status=status).stdout
    return list(json.loads(output)["commits"])


def story(*arguments: object, status: int = 0) -> list[str]:
    """Each commit of a log as "subject: op, property..."."""
    return [
        entry["subject"]
        + ": "
        + ", ".join(
            change.get("property", change["op"])
            for change in entry.get("report", {}).get("changes", [{"op": "?"}])
        )
        for entry in log(*arguments, status=status)
    ]


def blame(*arguments: object, status: int = 0) -> tuple[dict[str, str], list[str]]:
    """The subject that each property is blamed on, and each line. A doubt adds "?"."""
    result = json.loads(run("blame", "--format", "json", *arguments, status=status).stdout)
    subjects = {each["commit"]: each["subject"] for each in result["commits"]} | {None: "working"}

    def subject(row: dict[str, Any]) -> str:
        return str(subjects[row["commit"]]) + "?" * bool(row["in_doubt"])

    properties = {row["property"]: subject(row) for row in result["properties"]}
    return properties, [subject(row) for row in result["lines"]]
