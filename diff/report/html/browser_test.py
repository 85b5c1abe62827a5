"""The report as a user meets it: written by the command, and opened in Chromium."""

import os
import subprocess
from pathlib import Path

import pytest
from browser import Browser

SAMPLE = ["testdata/sample/old.rbxmx", "testdata/sample/new.rbxmx"]
SELECTED = '.row[aria-selected="true"] .name'
COUNT_PIXELS = """new Promise(done => {
    page.scene.requestDraw();
    requestAnimationFrame(() => {
        const {width, height} = canvas;
        const copy = new OffscreenCanvas(width, height).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        const {data} = copy.getImageData(0, 0, width, height);
        const counts = {red: 0, green: 0, blue: 0};
        for (let i = 0; i < data.length; i += 4) {
            const [r, g, b] = data.subarray(i, i + 3);
            counts.red += r > 2 * Math.max(g, b) + 10;
            counts.green += g > 1.5 * Math.max(r, b) + 10;
            counts.blue += b > 1.5 * Math.max(r, g) + 10;
        }
        done(counts);
    });
})"""


def run(*arguments, status=0):
    result = subprocess.run(
        [os.environ["GOLDENDIFF"], *map(str, arguments)], capture_output=True, check=False
    )
    assert result.returncode == status, result.stderr
    return result.stdout


def item(class_name, name, *children, properties="", **strings):
    for key, text in {"Name": name, **strings}.items():
        escaped = "".join(f"&#{ord(c)};" if c in "<>&\x1b" else c for c in text)
        properties += f'<string name="{key}">{escaped}</string>'
    inside = f"<Properties>{properties}</Properties>{''.join(children)}"
    return f'<Item class="{class_name}">{inside}</Item>'


def save(path, *items):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f'<roblox version="4">{"".join(items)}</roblox>', encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    started = Browser(tmp_path_factory.mktemp("profile"))
    yield started
    started.close()


@pytest.fixture
def show(browser, tmp_path):
    def open_report(*arguments, status=1):
        page = tmp_path / "report.html"
        run("diff", "--no-config", "--format", "html", "-o", page, *arguments, status=status)
        browser.open(page)
        return page

    yield open_report
    assert browser.problems() == []


@pytest.fixture
def show_models(show, tmp_path):
    return lambda old, new: show(save(tmp_path / "a.rbxmx", old), save(tmp_path / "b.rbxmx", new))


def test_marks_searches_and_steps_without_loading_anything(browser, show):
    page = show(*SAMPLE)
    requests = browser.events_of("Network.requestWillBeSent")
    assert [each["request"]["url"] for each in requests] == [page.resolve().as_uri()]
    assert "three.js authors\n\nPermission is hereby granted" in page.read_text()
    assert browser.texts(".row.added .name") == ["Scoop"]
    assert browser.texts(".row.removed .name") == ["Antenna"]
    assert browser.texts(".row.moved .name") == ["LeftStrut", "RightStrut", "Wing"]
    assert browser.texts(".row.edited .name") == ["Car", "Bumper", "Drive", "Hood"]
    assert "moved by (0, 0, 1.5)" in browser.texts("#details")[0]

    browser.press("j", "j")
    assert browser.texts(SELECTED) == ["Antenna"]
    assert browser.texts("#position") == ["2 of 9 changed"]
    browser.press("k", "k")
    assert browser.texts(SELECTED) == ["Wing"]
    browser.press("ArrowLeft", "ArrowLeft")
    assert browser.texts(SELECTED) == ["Spoiler"]
    assert "Wing" not in browser.texts(".row .name")

    assert "Trunk" in browser.texts(".row .name")
    browser.click("#only-changes")
    assert "Trunk" not in browser.texts(".row .name")
    browser.press("/", *"color")
    assert browser.texts(".row .name") == ["Car", "Hood"]
    browser.press("Enter")
    assert browser.texts(".properties td.removed") == ["Color3(196, 40, 28)"]
    assert browser.evaluate(
        "[...document.querySelectorAll('.swatch')].map(e => e.style.backgroundColor)"
    ) == ["rgb(196, 40, 28)", "rgb(13, 105, 172)"]

    backgrounds = set()
    for _ in range(2):
        backgrounds.add(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
        browser.click("#theme")
    assert len(backgrounds) == 2


def test_scene_colours_changes_and_is_linked_with_the_tree(browser, show):
    show(*SAMPLE)
    assert min(browser.evaluate(COUNT_PIXELS).values()) > 50
    browser.click("#modes button", "Old")
    pixels = browser.evaluate(COUNT_PIXELS)
    assert pixels["red"] > 1000
    assert pixels["green"] == 0
    browser.click("#modes button", "Changes")

    # The tree centres the camera on a part, and a click in the centre selects that part again.
    browser.click(".row .name", "Scoop")
    browser.click(".row .name", "Drive")
    browser.wait_for_frame()
    browser.click("#canvas")
    assert browser.texts(SELECTED) == ["Scoop"]


def test_shapes_are_solids_of_the_right_volume(browser, show):
    show(*SAMPLE)
    volumes = browser.evaluate("""unitShapes().map(shape => {
        const {vertices: v, faces} = new THREE.Geometry().fromBufferGeometry(shape);
        return faces.reduce((sum, f) => sum + v[f.a].dot(v[f.b].clone().cross(v[f.c])) / 6, 0);
    })""")
    assert volumes == pytest.approx([0.524, 1, 0.785, 1 / 2, 1 / 3], rel=0.07)


def test_says_so_without_webgl(browser, show):
    source = "HTMLCanvasElement.prototype.getContext = () => null"
    script = browser.call("Page.addScriptToEvaluateOnNewDocument", source=source)
    show(*SAMPLE)
    browser.call("Page.removeScriptToEvaluateOnNewDocument", **script)
    assert "needs WebGL" in browser.texts("#no-webgl")[0]
    browser.press("j")
    assert browser.texts(".properties td") == ["60", "80", "Car.Chassis"]


def test_scripts_stand_side_by_side_and_unfold(browser, show_models):
    lines = [f"step({number})" for number in range(1, 41)]
    edited = [*lines[:19], "leap(20)", "rest()", *lines[20:]]
    page = show_models(*(item("Script", "S", Source="\n".join(text)) for text in (lines, edited)))
    assert page.stat().st_size < 100_000, "three.js is left out where there are no parts"
    assert browser.texts(".text tr:has(.removed) td") == ["20", "step(20)", "20", "leap(20)"]
    assert browser.texts(".text tr:has(.absent) td") == ["", "", "21", "rest()"]
    assert browser.texts("td.removed mark") == ["step"]
    browser.click(".fold button", "15 unchanged lines")
    browser.click(".fold button", "16 unchanged lines")
    assert browser.texts(".text td:nth-child(4)") == edited
    assert browser.texts(".text tr:last-child td") == ["40", "step(40)", "41", "step(40)"]


def test_names_and_sources_stay_text(browser, show_models):
    markup = '</script><!--<script><img src=x>&amp;"\\'
    text, shown = markup + "\x1b\u202e", markup + "\\x1B\\u{202E}"
    page = show_models(item("Folder", "F"), item("Folder", "F", item("Script", text, Source=text)))
    assert not {"\x1b", "\u202e"} & set(page.read_text())
    assert browser.texts(SELECTED) == [shown]
    assert browser.texts(".text td:nth-child(2)") == [shown]
    browser.press("Escape")
    assert "<img src=x>" in browser.texts(".entry")[0]
    assert browser.evaluate("document.images.length") == 0
    policy = browser.evaluate("document.querySelector('meta[http-equiv]').content")
    assert policy.startswith("default-src 'none'; script-src 'sha256-")
    assert "unsafe" not in policy


def test_a_move_out_of_a_removed_parent_and_an_emptied_service(browser, show_models):
    kept = item("Script", "Kept", Source="print(1)")
    show_models(
        item("ServerStorage", "ServerStorage", item("Model", "Gone", kept, item("Part", "P")))
        + item("Workspace", "Workspace"),
        item("ServerStorage", "ServerStorage") + item("Workspace", "Workspace", kept),
    )
    assert browser.texts(".row .name") == ["Workspace", "Kept", "ServerStorage", "Gone"]
    browser.press("j")
    assert browser.texts(".properties td") == ["ServerStorage.Gone", "Workspace"]
    browser.press("j", "ArrowRight")
    assert browser.texts(".row.removed .name") == ["Gone", "P"]


def test_parts_that_cannot_be_drawn_are_still_listed(browser, show_models):
    size = '<Vector3 name="size"><X>NAN</X><Y>INF</Y><Z>0</Z></Vector3>'
    show_models(item("Part", "P"), item("Part", "P", properties=size))
    assert browser.texts(".properties tbody th") == ["Size"]


def test_equal_files_give_only_the_summary(browser, show):
    show(SAMPLE[0], SAMPLE[0], status=0)
    assert browser.texts("h1, .row") == ["No changes"]


def test_lists_the_files_of_two_folders(browser, show, tmp_path):
    for side, sample in zip(("old", "new"), SAMPLE, strict=True):
        save(tmp_path / side / "same.rbxmx", item("Folder", "F"))
        (tmp_path / side / "car.rbxmx").write_bytes(Path(sample).read_bytes())
    save(tmp_path / "new/<b>.rbxmx", item("Part", "Fresh"))
    save(tmp_path / "old/damaged.rbxmx", item("Folder", "F"))
    save(tmp_path / "new/damaged.rbxmx", "<Item")
    show(tmp_path / "old", tmp_path / "new", status=2)
    assert browser.texts("#files b") == ["<b>.rbxmx", "car.rbxmx", "damaged.rbxmx"]
    assert browser.texts(".row.added .name") == ["Fresh"]
    browser.press("]")
    assert browser.texts(".row.added .name") == ["Scoop"]
    browser.press("]")
    assert browser.texts(".row") == []
    assert "cannot be read" in browser.texts("#details")[0]


def test_a_large_place_has_dots_for_parts_and_only_the_rows_in_sight(browser, show, tmp_path):
    old, new = tmp_path / "old.rbxl", tmp_path / "new.rbxl"
    run("generate", "--instances", 12000, "-o", old)
    run("generate", "--from", old, "--edits", 200, "-o", new)
    show(old, new)
    x, y, name = browser.evaluate("""{
        const {x, y} = page.parts.position(0).project(page.scene.orbit.camera);
        const box = canvas.getBoundingClientRect();
        [box.x + box.width * (1 + x) / 2, box.y + box.height * (1 - y) / 2,
            page.report.name(page.parts.node(0))]
    }""")
    browser.click_at(x, y)
    assert browser.texts(SELECTED) == [name], "a part too far away to see is picked by its dot"
    browser.click("#show-scene")
    browser.click("#only-changes")
    browser.press("k")
    assert len(browser.texts(".row")) < 40
    assert len(browser.texts(SELECTED)) == 1
