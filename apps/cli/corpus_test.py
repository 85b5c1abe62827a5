import json
import os
import shutil
import subprocess
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest
from cli_support import car, refusal, run, save

BROKEN = "<roblox><Item"


def write_list(*sources):
    lines = []
    for source in sources:
        lines += ["[[source]]", *(f"{key} = {json.dumps(text)}" for key, text in source.items())]
    Path("list.toml").write_text("\n".join(lines))


def corpus(*flags, status=0):
    return run("corpus", "list.toml", *flags, status=status).stdout


def record():
    return tomllib.loads(Path("list.record.toml").read_text())["source"]


def git(*arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    command = ["git", "-C", "origin", *identity, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


def commit():
    git("add", "-A")
    git("commit", "-m", "Change")
    return git("rev-parse", "HEAD")


def test_the_record_only_goes_down():
    save("m/good.rbxm", car())
    save("m/deep/other.rbxmx", car())
    for name in "ab":
        Path(f"m/{name}.rbxmx").write_text(BROKEN)
    write_list({"path": "m"})
    output = corpus()
    assert output.startswith("m: 4 files, 2 failing, no record yet\n  2 files: ")
    assert not Path("list.record.toml").exists()
    corpus("--update")
    assert record() == {"m": {"count": 2, "failures": ["a.rbxmx", "b.rbxmx"]}}
    corpus()

    # One is fixed and one breaks, so the count holds.
    save("m/a.rbxmx", car())
    Path("m/deep/other.rbxmx").write_text(BROKEN)
    assert "new: deep/other.rbxmx" in corpus("--junit", "out.xml", status=1)
    counts = ElementTree.parse("out.xml").getroot().attrib
    assert (counts["tests"], counts["failures"], counts["skipped"]) == ("4", "1", "1")
    (source,) = json.loads(corpus("--format", "json", status=1))["sources"]
    assert (source["regressions"], source["fixed"]) == (["deep/other.rbxmx"], ["a.rbxmx"])
    corpus("--update", status=1)
    assert record() == {"m": {"count": 1, "failures": ["b.rbxmx"]}}


def test_exec_failures_count_under_any_name():
    save("m/good.rbxmx", car())
    save(os.fsdecode(b'm/"bad\\\n\xff.rbxmx'), car(Anchored=True))
    write_list({"path": "m"})
    corpus("--update", "--exec", "! grep -q Anchored {}")
    assert record()["m"]["count"] == 1
    assert "1 failing, 1 recorded\n" in corpus("--exec", "! grep -q Anchored {}")
    corpus("--exec", "false", status=1)


def test_a_missing_source_fails_and_keeps_its_record():
    for folder in "mn":
        save(f"{folder}/a.rbxmx", car()).write_text(BROKEN)
    write_list({"path": "m"}, {"path": "n"})
    corpus("--update")
    shutil.rmtree("m")
    save("n/a.rbxmx", car())
    assert "m: FAILED" in corpus("--update", status=1)
    assert [record()[name]["count"] for name in "mn"] == [1, 0]


def test_shards_share_out_the_sources_and_the_record():
    for folder in "mno":
        save(f"{folder}/a.rbxmx", car())
    write_list(*({"path": folder} for folder in "mno"))
    corpus("--update", "--shard", "1/2")
    assert list(record()) == ["m", "o"]
    corpus("--update", "--shard", "2/2")
    assert list(record()) == ["m", "n", "o"]
    assert json.loads(corpus("--shard", "4/4", "--format", "json"))["sources"] == []
    assert corpus("--filter", "n") == "n: 1 file, 0 failing, 0 recorded\n"


def test_a_repository_is_cloned_at_its_revision_once():
    save("origin/models/a.rbxm", car())
    git("init", "-b", "main")
    first = commit()
    save("origin/b.rbxmx", car())
    commit()
    url = Path("origin").resolve().as_uri()
    pinned = [
        {"name": "full", "git": url, "rev": first, "path": "models"},
        {"name": "short", "git": url, "rev": first[:9]},
    ]

    def totals():
        return [each["total"] for each in json.loads(corpus("--format", "json"))["sources"]]

    write_list(*pinned, {"git": url, "rev": "main"})
    assert totals() == [1, 1, 2]
    save("origin/c.rbxmx", car())
    commit()
    assert totals() == [1, 1, 3]
    write_list({"git": url, "rev": "0" * 40})
    assert "cannot fetch" in corpus("--cache", "elsewhere", status=1)
    assert not list(Path("elsewhere").iterdir())
    shutil.rmtree("origin")
    write_list(*pinned)
    assert totals() == [1, 1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no [[source]]"),
        ("[[source]\n", "line 1: not valid TOML"),
        pytest.param("\n" + "a." * 400_000 + "a = 1", "line 2: over 1000 dots", id="long key"),
        pytest.param("a = " + "{a = " * 100_000, "line 1: not valid TOML", id="deep table"),
        ("[[source]]\nfolder = 'm'", 'line 2: unknown key "folder"'),
        ("[[source]]\ngit = 'x'", "git and rev"),
        ("[[source]]\ngit = 'x'\nrev = '--all'", "rev: expected"),
        ("[[source]]\ngit = 'x'\nrev = 'v1'\npath = '../..'", "within the repository"),
        ("[[source]]\npath = 'm'\n[[source]]\npath = 'm'", "line 3: a second source"),
    ],
)
def test_a_wrong_list_is_an_error(text, words):
    Path("list.toml").write_text(text)
    assert words in refusal("corpus", "list.toml")


def test_a_list_and_record_of_version_1_keep_their_meaning(workspace):
    for path in (workspace / "testdata/frozen/corpus").glob("*.toml"):
        shutil.copyfile(path, path.name)
    save("models/good.rbxm", car())
    Path("models/cut short.rbxmx").write_text(BROKEN)
    assert corpus().startswith("ours: 2 files, 1 failing, 1 recorded\n")
    before = Path("list.record.toml").read_text()
    Path("list.record.toml").unlink()
    corpus("--update")
    assert Path("list.record.toml").read_text() == before


@pytest.mark.skipif("GOLDENDIFF_SANITIZER" in os.environ, reason="takes minutes under a sanitizer")
def test_no_real_file_fails():
    folder = Path(os.environ.get("GOLDENDIFF_SHARED", "/none")) / "corpus"
    if not folder.is_dir():
        pytest.skip("needs the real files in ../shared")
    write_list({"name": "shared", "path": str(folder)})
    Path("list.record.toml").write_text("version = 1\n[source.shared]\ncount = 0\nfailures = []\n")
    assert corpus() == "shared: 180 files, 0 failing, 0 recorded\n"
