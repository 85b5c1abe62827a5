import os
import re
import subprocess
import sys
from pathlib import Path

README = Path("README.md")
INDEX = Path("docs/README.md")
PAGES = sorted(Path("docs").rglob("*.md"))


def links(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        yield (Path(os.path.normpath(page.parent / target)) if target else page), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_readme_shows_the_diff_that_the_command_prints():
    arguments, shown = re.search(
        r"\$ goldendiff ([^\n]*)\n(.*?)```", README.read_text(), re.S
    ).groups()
    command = [os.environ["GOLDENDIFF"], *arguments.split()]
    assert subprocess.run(command, capture_output=True, text=True).stdout == shown


def test_the_index_lists_every_page():
    assert set(PAGES) - {INDEX} <= {target for target, _ in links(INDEX)}


def test_every_link_leads_somewhere():
    broken = [
        f"{page}: {target}#{anchor}"
        for page in [README, *PAGES]
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken, "\n".join(broken)


def test_the_readmes_python_example_runs():
    code = re.search(r"```python\n(.*?)```", README.read_text(), re.S)[1]
    environment = {**os.environ, "PYTHONPATH": str(Path("lib/python").absolute())}
    result = subprocess.run(
        [sys.executable, "-c", code],
        cwd="examples",
        env=environment,
        capture_output=True,
        text=True,
    )
    assert "set Workspace.Car.Body Anchored\n" in result.stdout, result.stderr
