"""Files as Windows, editors and formatters save them, and under other names."""

import re
import subprocess
from pathlib import Path

import pytest
from cli_support import car, changes, item, refusal, run, save

SCRIPT = (
    '<ProtectedString name="Source"><![CDATA[if a < 1 then\n\tprint("é")\nend]]></ProtectedString>'
)
MODEL = car(
    f'<Item class="Script"><Properties>{SCRIPT}</Properties></Item>',
    item("Future", "Café", Note="two\nlines"),
    Anchored=True,
)
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16 with crlf": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "blank first line": lambda text: ("\n" + text).encode(),
}
each_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


def save_again(path, form):
    Path(path).write_bytes(form(Path(path).read_text()))


def dump_without_warning(path):
    result = run("dump", path)
    assert result.stderr == ""
    return result.stdout


@each_form
def test_a_suite_of_xml_and_goldens(form):
    golden = dump_without_warning(save("t/car.rbxmx", MODEL))
    Path("t/car.rbxmx.golden").write_text(golden + "#+unit: Car.Body\n")
    save("clean/car.rbxmx", MODEL)
    Path("clean/car.rbxmx.golden").write_text(golden)
    for path in ("t/car.rbxmx", "t/car.rbxmx.golden"):
        save_again(path, form)
        assert changes(path, "clean/car.rbxmx") == []
    assert dump_without_warning("t/car.rbxmx") == golden
    run("clean", "t")
    assert "3 passed" in run("check", "t").stdout
    save("t/car.rbxmx", MODEL.replace("true", "false"))
    assert "Anchored: true -> false" in run("check", "t", status=1).stdout


@each_form
def test_a_merge_of_xml(form):
    save("base.rbxmx", MODEL)
    save_again(save("ours.rbxmx", MODEL.replace("if a", "if b")), form)
    save("theirs.rbxmx", MODEL.replace("end]", "end -- done]").replace("two", "2"))
    run("merge", "base.rbxmx", "ours.rbxmx", "theirs.rbxmx", "-o", "ours.rbxmx")
    expected = MODEL.replace("if a", "if b").replace("end]", "end -- done]").replace("two", "2")
    assert changes("ours.rbxmx", save("expected.rbxmx", expected)) == []


@each_form
def test_a_config_and_a_corpus_list_with_its_record(form):
    Path(".goldendiff.toml").write_bytes(form('# Ours\n\tignore = [\n  "Anchored",\n]\n'))
    assert changes(save("é/a.rbxmx", car()), save("é/b.rbxmx", car(Anchored=True))) == []
    Path("é/cut.rbxmx").write_text("<roblox>")
    Path("list.toml").write_bytes(form('# Ours\n[[source]]\n    path = "é"\n'))
    run("corpus", "list.toml", "--update")
    clean = run("corpus", "list.toml").stdout
    assert clean.startswith("é: 3 files, 1 failing")
    save_again("list.record.toml", form)
    assert run("corpus", "list.toml").stdout == clean


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: '<?xml version="1.0" encoding="utf-16"?>\n<!-- Ours -->\n' + xml,
        lambda xml: xml.replace("\n<", "\n    <!-- <Item class='Part'> -->\n\t <"),
        lambda xml: xml.replace(">\n<", "><"),
        lambda xml: re.sub(r'(class|name)="(\w+)"', r"\n\1 = '\2' ", xml),
        lambda xml: xml.replace("<![CDATA[", "\n  <![CDATA[").replace("]]>", "]]>\n"),
    ],
)
def test_xml_from_a_formatter(change):
    golden = dump_without_warning(save("car.rbxmx", MODEL))
    save_again("car.rbxmx", lambda xml: change(xml).encode())
    assert dump_without_warning("car.rbxmx") == golden


@pytest.mark.parametrize("indent", ["\t", " ", "    "])
def test_a_golden_with_another_indentation(indent):
    golden = dump_without_warning(save("car.rbxmx", MODEL))
    indented = re.sub("(?m)^ +", lambda spaces: indent * (len(spaces[0]) // 2), golden)
    assert run("dump", "-", input=indented).stdout == golden


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (lambda xml: xml.replace("\n", "\r").encode(), "CR alone"),
        (lambda xml: f'<?xml encoding="ISO-8859-1"?>{xml}'.encode("latin-1"), "declared encoding"),
    ],
)
def test_a_form_that_changes_the_text_is_named(form, cause):
    save_again(save("car.rbxmx", MODEL), form)
    assert cause in run("dump", "car.rbxmx").stderr


@pytest.mark.parametrize("name", ["CAR.RBXM", "Car.Rbxlx", "car.rbxl", "car.rbxmx"])
@pytest.mark.parametrize("encoding", ["binary", "xml"])
def test_folders_hold_models_under_any_of_the_extensions(name, encoding):
    for folder, anchored in (("old", False), ("new", True)):
        Path(folder).mkdir()
        source = save("source.rbxmx", car(Anchored=anchored))
        run("convert", source, f"{folder}/{name}", "--encoding", encoding)
    assert "Anchored: false -> true" in run("old", "new", status=1).stdout
    run("update", "old")
    Path(f"old/{name}.golden").rename(f"new/{name}.golden")
    assert "Anchored: false -> true" in run("check", "new", status=1).stdout


def test_a_named_file_needs_no_extension_but_an_output_does():
    golden = run("dump", save("car.rbxm", car())).stdout
    for name in ("car.txt", "car", "car.golden"):
        Path(name).write_bytes(Path("car.rbxm").read_bytes())
        assert run("dump", name).stdout == golden
    assert changes("car.rbxm", "-", input=golden.encode()) == []
    run("convert", "car", "CAR.RBXMX")
    assert Path("CAR.RBXMX").read_text().startswith("<roblox ")
    assert "End it in .rbxm" in refusal("convert", "car", "car.xml")


@pytest.mark.parametrize("name", ["CAR.RBXMX", "Car.Rbxl"])
def test_git_uses_the_drivers_for_an_extension_in_any_case(name):
    def git(*arguments):
        return subprocess.check_output(["git", *arguments], text=True)

    git("init", "--quiet")
    run("git", "install")
    git("add", save(name, car()))
    save(name, car(Anchored=True))
    assert "Anchored: false -> true" in git("diff")
    assert "Anchored: false -> true" in run("git", "diff", status=1).stdout
    Path(".git/info/attributes").unlink()  # As in a clone without goldendiff.
    assert git("check-attr", "merge", name).endswith(": unset\n")
