"""The packed extension, installed in code-server. `./dev test-vscode` runs this."""

import os
from pathlib import Path

import pytest
from browser import Browser
from cli_support import GOLDENDIFF, car, item, run, save
from editor_support import Editor, code_server
from git_support import diverge, git, holds, use_lfs
from pack_vsix import pack
from resolver_support import eventually


@pytest.fixture(scope="module", autouse=True)
def project(tmp_path_factory):
    """A repository in the middle of a merge, with a file for each test."""
    folder = tmp_path_factory.mktemp("project")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        git("init", "--initial-branch", "main")
        git("config", "user.name", "Test")
        git("config", "user.email", "test@test")
        use_lfs()
        run("git", "install")
        for name in ("plain", "edited", "staged", "removed"):
            save(f"{name} é.rbxm", item("Folder", name.title(), car(Reflectance=0.125)))
        save("text.rbxmx", car())
        save("broken.rbxl", car())
        diverge("conflict.rbxm", car(seat=0.25), car(seat=0.5, Locked=True))
        git("merge", "topic", status=1)
        save("edited é.rbxm", item("Folder", "Edited", car(Reflectance=0.375)))
        git("add", save("staged é.rbxm", item("Folder", "Staged", car(Reflectance=0.625))))
        save("staged é.rbxm", item("Folder", "Staged", car(Reflectance=0.875)))
        Path("removed é.rbxm").unlink()
        save("text.rbxmx", car(Anchored=True))
        Path("broken.rbxl").write_bytes(Path("broken.rbxl").read_bytes()[:100])
        yield folder


@pytest.fixture(scope="module")
def editor(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("editor")
    browser = Browser(folder / "profile")
    editor = Editor(browser, folder)
    editor.configure(GOLDENDIFF)
    try:
        with code_server(folder, pack(folder)) as address:
            editor.open_folder(address, project)
            yield editor
    finally:
        browser.close()


def test_a_file_shows_its_tree_and_properties_and_follows_a_save(editor):
    editor.open_file("plain é.rbxm")
    editor.wait_for("Plain")
    save("plain é.rbxm", item("Part", "Saved", Reflectance=0.0625))
    editor.wait_for("Saved")
    editor.click_in_tab("[role=treeitem]", "Saved")
    editor.wait_for("Reflectance", "0.0625")


def test_a_changed_file_in_lfs_shows_the_report(editor):
    editor.open_change("edited é.rbxm")
    editor.wait_for("Reflectance", "0.125", "0.375")
    # VS Code's own comparison has made way.
    eventually(lambda: sum("edited" in tab for tab in editor.browser.texts(".tab")) == 1)


def test_a_staged_change_is_from_the_last_commit_to_the_index(editor):
    editor.open_change("staged é.rbxm")
    editor.wait_for("0.125", "0.625")
    assert "0.875" not in editor.tab_text()


def test_a_changed_xml_file_shows_the_report(editor):
    editor.open_change("text.rbxmx")
    editor.wait_for("Anchored")


def test_a_removed_file_shows_what_it_held(editor):
    editor.open_change("removed é.rbxm")
    editor.wait_for("Removed")


def test_a_damaged_file_shows_the_commands_message(editor):
    editor.open_file("broken.rbxl")
    editor.wait_for("error: broken.rbxl")


def test_a_conflict_is_settled_and_staged(editor):
    editor.open_change("conflict.rbxm")
    editor.wait_for("Car.Seat", "1 conflict left")
    editor.click_in_tab("button", "Take theirs")
    editor.click_in_tab("button", "Save and stage")
    eventually(lambda: git("ls-files", "--unmerged") == "")
    assert holds("conflict.rbxm", car(seat=0.5, Locked=True))
    eventually(
        lambda: "settled and staged" in " ".join(editor.browser.texts(".notification-toast"))
    )


def test_without_the_command_it_says_how_to_get_it(editor):
    editor.configure("no-such-goldendiff")
    editor.open_file("text.rbxmx")
    editor.wait_for("Install the goldendiff command", "no-such-goldendiff")
    editor.configure(GOLDENDIFF)
    editor.wait_for("Car")
