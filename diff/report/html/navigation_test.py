"""Finding one's way in a report: written by the command, and opened in Chromium."""

import functools
import http.server
import json
import threading
from pathlib import Path

import pytest
from page_models import item, part, save, value
from page_probes import SAMPLE, SELECTED, boxes_of, failures_of

DETAILS_ONLY = "#panes=details"


def number(name, amount):
    return item("IntValue", name, properties=value("int64", "Value", amount))


def numbers(amount, count=150):
    return [number(f"N{index}", amount) for index in range(count)]


@pytest.fixture
def folders(tmp_path):
    for side, amount in (("old", 1), ("new", 2)):
        save(tmp_path / side / "same.rbxmx", item("Folder", "F"))
        twins = [
            item("Folder", "Twin", number("A", 0)),
            item("Folder", "Twin", number("B", amount)),
        ]
        save(tmp_path / side / "twins.rbxmx", item("Folder", "F", *twins))
    save(tmp_path / "new/<b>.rbxmx", item("Folder", "Fresh"))
    return tmp_path / "old", tmp_path / "new"


def test_names_its_files_and_has_the_signs_of_the_text_report(browser, show, run):
    page = show(*SAMPLE)
    requests = browser.events_of("Network.requestWillBeSent")
    assert [each["request"]["url"] for each in requests] == [page.resolve().as_uri()]
    assert browser.texts("#title") == [" -> ".join(SAMPLE)]
    assert browser.texts(".row.added .name") == ["Scoop"]
    assert browser.texts(".row.removed .name") == ["Antenna"]
    assert browser.texts(".row.moved :is(.sign, .name)") == [">", "Bumper"]
    assert browser.texts(".row.placed .name") == ["LeftStrut", "RightStrut", "Wing"]
    assert browser.texts(".row.placed .sign") == ["~"] * 3
    text = run("diff", "--no-config", *SAMPLE, status=1)
    signs, subjects = browser.texts(".entry .sign"), browser.texts(".entry .subject")
    assert len(signs) == 7
    for sign, subject in zip(signs, subjects, strict=True):
        assert f"\n{sign} {subject}" in f"\n{text}"

    browser.press("/", *"color", "Enter")
    assert browser.texts(".row .name") == ["Car", "Hood"]
    assert browser.texts(".properties td.removed") == ["Color3(196, 40, 28)"]
    assert browser.evaluate(
        "[...document.querySelectorAll('.swatch')].map(e => e.style.backgroundColor)"
    ) == ["rgb(196, 40, 28)", "rgb(13, 105, 172)"]


def test_keys_step_by_entry_and_by_instance_and_never_go_dead(browser, show_models):
    show_models(
        item("Folder", "F", item("Folder", "Many", *numbers(1)), number("One", 5)),
        item("Folder", "F", item("Folder", "Many", *numbers(2)), number("One", 6)),
    )
    assert browser.texts("#position") == ["2 entries"]
    browser.press("j", "j")
    assert browser.texts(f"#position, {SELECTED}") == ["2 of 2 entries", "One"]
    browser.press("k")
    assert len(browser.texts(".instance")) == 150
    browser.press("PageDown")
    assert browser.evaluate("details.scrollTop") > 300
    browser.press("J", "J")
    assert browser.texts(SELECTED) == ["N1"]

    # The link that was clicked is replaced, and the focus goes with it.
    browser.click("h2 a", "Many")
    browser.press("ArrowDown")
    assert browser.texts(SELECTED) == ["N0"]
    browser.press("PageDown")
    assert browser.texts(SELECTED) != ["N0"]
    browser.press("ArrowLeft", "ArrowLeft")
    assert browser.texts(".row .name") == ["F", "Many", "One"]
    browser.click("#theme")
    browser.press("End")
    assert browser.texts(SELECTED) == ["One"]


def test_a_folder_lists_every_change_in_it(browser, show_models):
    def model(amount, *added):
        halves = [item("Folder", name, *numbers(amount, 74)) for name in ("Hats", "Pets")]
        return item("Folder", "F", *halves, *added)

    show_models(model(1), model(2, item("Folder", "Fresh", number("A", 1), number("B", 2))))
    # The entry starts in Hats, and goes on in Pets.
    browser.press("/", *"pets", "Enter", "Escape")
    assert browser.texts("#details h3") == ["Changes here", "74 changed instances"]
    assert len(browser.texts(".entry")) == 1
    assert sorted(browser.texts(".instance .name")) == sorted(f"N{n}" for n in range(74))
    browser.click(".row .name", "Fresh")
    assert browser.texts(".instance.added .name") == ["A", "B"]


@pytest.mark.parametrize(
    ("query", "last_row", "count"),
    [
        ("oldname", "NewName", 1),
        ("root.my car.newname", "NewName", 1),
        ('Root["My Car"].OldName', "NewName", 1),
        ("garage.wanderer", "Wanderer", 1),
        ("model car", "My Car", 1),
    ],
)
def test_search_finds_old_names_paths_and_holders(browser, show_models, query, last_row, count):
    def model(name, in_car, in_garage):
        car = item("Model", "My Car", number(name, 7), number("Stays", 1), in_car)
        garage = item("Folder", "Garage", in_garage, number("Door", 2))
        return item("Folder", "Root", car, garage, *numbers(0))

    wanderer = item("StringValue", "Wanderer", Value="on its way")
    show_models(model("OldName", "", wanderer), model("NewName", wanderer, ""))
    assert browser.evaluate("byId('only-changes').checked")
    browser.press("/", *query)
    assert browser.texts(".row .name")[-1] == last_row
    assert browser.texts("#position") == [f"{count} match"]


def test_the_address_keeps_file_selection_and_theme(browser, show, folders):
    page = show(*folders)
    assert browser.texts("#files b") == ["<b>.rbxmx", "twins.rbxmx"]
    browser.press("]")
    browser.click("h2 a", "Twin")
    browser.click("#theme")
    state = f"#files [aria-pressed=true] b, {SELECTED}, .instance .name"
    assert browser.texts(state) == ["twins.rbxmx", "Twin", "B"]
    browser.reload()
    assert browser.texts(state) == ["twins.rbxmx", "Twin", "B"]
    link = browser.evaluate(
        "const link = document.querySelector('.instance'); link.focus(); link.hash"
    )
    for expected in (["twins.rbxmx", "B"], ["<b>.rbxmx", "Fresh"]):
        browser.evaluate("new Promise(done => { onpopstate = () => done(); history.back(); })")
        assert browser.texts(state) == expected
        assert browser.evaluate("document.documentElement.dataset.theme") == "dark"

    browser.open(page, link)
    assert browser.texts(state) == ["twins.rbxmx", "B"]
    for damaged in ('#at=["Nobody"]', "#at=%5B%22F", "#at=7"):
        browser.open(page, damaged)
        assert "in neither version" in browser.texts("#details")[0]


def test_says_so_when_a_file_cannot_be_shown(browser, show, folders):
    save(folders[0] / "unreadable.rbxmx", item("Folder", "F"))
    save(folders[1] / "unreadable.rbxmx", "<Item")
    page = show(*folders, status=2)
    whole = page.read_text()
    page.write_text(whole.replace('id="file-1">{', 'id="file-1">{{'))
    browser.open(page)
    assert browser.texts(".row .name") == ["Fresh"]
    browser.press("]", "j", "n", "ArrowDown")
    assert browser.texts(".row") == []
    assert "This file's changes cannot be shown" in failures_of(browser)[0]
    browser.press("]")
    assert "cannot be read" in browser.texts("#details")[0]
    browser.press("[", "[")
    assert (browser.texts(".row .name"), failures_of(browser)) == (["Fresh"], [])

    page.write_text(whole.replace('id="index">{', 'id="index">{{'))
    browser.open(page)
    assert "The page has failed" in failures_of(browser)[0]
    page.write_text(whole[: whole.index('id="index"')])
    browser.open(page)
    assert "cut short" in failures_of(browser)[0]


def test_leads_with_what_came_in_and_links_assets(browser, show_models):
    def model(asset, *added):
        texture = value("Content", "Texture", f"<url>rbxassetid://{asset}</url>")
        return item("Folder", "F", item("Decal", "Logo", properties=texture), *added)

    source = "print()\n" * 1500 + "require(4567)\n"
    show_models(model(111), model(222, item("Script", "Hidden", Source=source)))
    assert browser.texts("#details h3") == ["What came in", "What changed"]
    links = "[...details.querySelectorAll('a.asset')].map(link => link.href)"
    store = "https://create.roblox.com/store/asset/"
    assert {store + "4567", store + "222"} <= set(browser.evaluate(links))
    browser.click("a.place", "line 1501")
    assert browser.texts(".current td") == ["1501", "require(4567)"]
    assert 0 < boxes_of(browser, ".current")[0][1] < 720
    browser.click(".row .name", "Logo")
    assert browser.texts(".properties a.asset") == ["111", "222"]


def test_a_move_out_of_a_removed_parent_and_an_emptied_service(browser, show_models):
    kept = item("Script", "Kept", Source="print(1)")
    show_models(
        item("ServerStorage", "ServerStorage", item("Model", "Gone", kept, number("P", 1)))
        + item("Workspace", "Workspace"),
        item("ServerStorage", "ServerStorage") + item("Workspace", "Workspace", kept),
    )
    assert browser.texts(".row .name") == ["Workspace", "Kept", "ServerStorage", "Gone"]
    browser.press("J")
    assert browser.texts(".properties td") == ["ServerStorage.Gone", "Workspace"]
    browser.press("J", "ArrowRight")
    assert browser.texts(".row.removed .name") == ["Gone", "P"]


def test_equal_files_give_only_the_summary(browser, show):
    show(SAMPLE[0], SAMPLE[0], status=0)
    browser.press("j", "n", "ArrowDown", "Escape")
    assert browser.texts("#summary, .row, #status") == ["No changes"]


def test_an_editor_can_show_one_file_with_nothing_marked(browser, show_models):
    page = show_models("", item("Folder", "F", number("Score", 12)))
    page.write_text(
        page.read_text().replace(
            "<html", '<html data-show="plain=1&amp;theme=dark&amp;title=Mine"', 1
        )
    )
    browser.open(page)
    browser.click(".row .name", "Score")
    assert browser.texts("#title, .properties td") == ["Mine", "12"]
    assert browser.texts(".added, .entry, .badge") == []
    assert browser.evaluate("[location.hash, document.documentElement.dataset.theme]") == [
        "",
        "dark",
    ]


def test_frames_are_steered_by_messages_and_share_a_camera(browser, write_report, tmp_path):
    base = save(tmp_path / "base.rbxmx", part("P"))
    for side, x in (("ours", 40), ("theirs", -90)):
        changed = save(tmp_path / f"{side}.rbxmx", part("P", (x, 0, 0)))
        write_report(base, changed).rename(tmp_path / f"{side}.html")
    Path(tmp_path / "index.html").write_text("""<link rel="icon" href="data:,"><script>
        const shown = [];
        onmessage = ({source, data: {goldendiff, camera, picture}}) => {
            const wishes = {goldendiff: "show", at: '["P"]', panes: "picture", view: "new"};
            if (goldendiff === "ready") source.postMessage(wishes, "/");
            if (goldendiff === "shown") shown.push(picture);
            const other = frames[+(source === frames[0])];
            if (camera) other.postMessage({goldendiff: "show", camera}, "/");
        };
        </script><iframe src="ours.html#panes=details"></iframe>
        <iframe src="theirs.html#panes=details"></iframe>""")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser.visit(f"http://127.0.0.1:{server.server_port}/")
        server.shutdown()

    def poses():
        for _ in range(3):
            browser.settle()
        each = "[0, 1].map(n => JSON.stringify(frames[n].page.pictures.scene.camera.pose))"
        return [json.loads(pose) for pose in browser.evaluate(each)]

    ours, theirs = poses()
    assert browser.evaluate("shown") == [True, True]
    assert ours == theirs
    assert ours["distance"] > 100
    browser.drag([50, 50], [90, 50])
    turned, followed = poses()
    assert followed == turned != ours
    assert browser.evaluate("frames[0].location.hash") == DETAILS_ONLY
    assert browser.problems() == []


def test_a_large_tree_has_only_the_rows_in_sight(browser, show, run, tmp_path):
    old, new = tmp_path / "old.rbxl", tmp_path / "new.rbxl"
    run("generate", "--instances", 5000, "-o", old)
    run("generate", "--from", old, "--edits", 200, "-o", new)
    show(old, new, fragment=DETAILS_ONLY)
    browser.evaluate("page.applyLook({}); page.pictures.chosen = 'none'; page.pictures.arrange()")
    browser.click("#only-changes")
    browser.press("K")
    assert 20 < len(browser.texts(".row")) < 40
    assert len(browser.texts(SELECTED)) == 1
