"""Opens the report of every real pair of revisions. `./dev browsers` runs it."""

import itertools
import os
from pathlib import Path

import pytest
from page_models import save
from page_probes import failures_of, survey_scene

SHARED = Path(os.environ.get("GOLDENDIFF_SHARED", "absent")).absolute()
pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the real files in ../shared")

PAIRS = {
    folder.name: (next(folder.glob("old.*")), next(folder.glob("new.*")))
    for folder in sorted(SHARED.glob("corpus/history/*/"))
} | {
    f"{folder.name}-step-{new.stem}": (old, new)
    for folder in sorted(SHARED.glob("chains/*/"))
    for old, new in itertools.pairwise(sorted(folder.glob("*.rbx*")))
}

# Fills the details for each entry and each text, and lays out each GUI. Returns the lines that the
# page would number wrongly.
VISIT_EVERYTHING = """{
    const {report, details, pictures} = page;
    report.entries.forEach((_, entry) => details.show({entry}));
    const wrong = [];
    for (const node of report.changes) {
        for (const text of report.editedTextsOf(node).filter((each) => "old" in each)) {
            const [old, fresh] = [text.old, text.new].map((n) => new ExactText(report.pool[n]));
            const rows = rowsOfEdit(text.lines, fresh, true);
            wrong.push(...rows.filter((row) => row.isSame)
                .filter((row) => old.line(row.old.number) !== fresh.line(row.new.number)));
            const count = rows.filter((row) => row.old && row.old.number).length;
            if (count !== old.count) wrong.push(text.heading);
        }
    }
    for (const gui of report.data.guis) pictures.guiView.show(report, gui, [], "changes");
    wrong
}"""


@pytest.fixture
def show_pair(show):
    return lambda ending, **options: show(
        *next(pair for name, pair in PAIRS.items() if name.endswith(ending)), status=None, **options
    )


@pytest.mark.parametrize("name", PAIRS)
def test_opens(browser, show_pair, name):
    show_pair(name)
    assert failures_of(browser) == []
    if not browser.texts("#summary")[0].startswith("No changes"):
        assert browser.texts(".row")
        assert browser.texts("#details :is(.entry, h2)")
    assert browser.evaluate(VISIT_EVERYTHING) == []


def test_a_dragged_map_is_few_steps_and_wholly_in_view(browser, show_pair):
    show_pair("Lobby-01")
    assert browser.evaluate("page.report.entries.length") < 5
    pixels = survey_scene(browser)
    assert pixels["atBorder"] == 0
    assert pixels["span"] > 0.6


def test_a_rebuilt_map_opens_close_and_says_which_shapes_stand_in(browser, show_pair):
    show_pair("KingOfTheHill-01")
    assert survey_scene(browser)["span"] > 0.6
    assert "collision shape in place of a mesh" in browser.texts(".key")


def test_rounding_is_no_move(browser, show_pair):
    show_pair("PlayerScriptsPlace-02")
    assert browser.evaluate("page.report.marks.includes(Mark.RESAVED)")
    assert not browser.evaluate("page.report.marks.includes(Mark.PLACED)")


def test_a_folder_lists_all_its_changes(browser, show_pair):
    show_pair("+eg-01")
    browser.press("/", *"assetmodels.hats", "Enter")
    assert "148 changed instances" in browser.texts("#details h3")
    assert len(browser.texts(".instance")) == 148


def test_a_union_that_holds_its_mesh_is_drawn_from_it_in_its_colours(browser, show, tmp_path):
    unions = SHARED / "vectors/rbx-test-files/models/unions/binary.rbxm"
    show(save(tmp_path / "empty.rbxmx"), unions, fragment="#view=new")
    pixels = survey_scene(browser)
    assert min(pixels["red"], pixels["blue"]) > 100
    assert browser.texts(".key") == []
