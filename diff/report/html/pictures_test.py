"""The 3D view and the pictures of GUIs."""

import pytest
from page_models import (
    AIR,
    GRASS,
    SAND,
    box_hulls,
    gui,
    item,
    part,
    terrain,
    udim,
    udim2,
    value,
    vector,
)
from page_probes import SAMPLE, SELECTED, boxes_of, failures_of, survey_scene


def model(*children):
    return item("Model", "M", *children)


def test_scene_colours_changes_and_is_linked_with_the_tree(browser, show):
    show(*SAMPLE)
    pixels = survey_scene(browser)
    assert min(pixels[colour] for colour in ("red", "green", "blue", "amber", "violet")) > 50
    browser.click("#views button", "Old")
    pixels = survey_scene(browser)
    assert pixels["red"] > 1000
    assert pixels["green"] == 0

    # The tree centres the camera on a part, and a click in the centre selects that part again.
    browser.press("v", "v")
    browser.click(".row .name", "Scoop")
    browser.settle()
    browser.evaluate("page.explorer.select(ROOT)")
    browser.click("#canvas")
    assert browser.texts(SELECTED) == ["Scoop"]
    browser.click(".row .name", "Drive")
    assert browser.texts("#picture") == [], "a script gets the whole pane"

    volumes = browser.evaluate("""PLAIN_SHAPES.map(({positions, indices}) => {
        const point = (n) => [...positions.subarray(3 * indices[n], 3 * indices[n] + 3)];
        let sum = 0;
        for (let n = 0; n < indices.length; n += 3) {
            sum += dot(point(n), cross(point(n + 1), point(n + 2)));
        }
        return sum / 6 / 65534 ** 3;
    })""")
    assert volumes == pytest.approx([0.524, 1, 0.785, 1 / 2, 1 / 3, 0.785, 1], rel=0.07)


def test_a_union_has_the_shape_of_its_hulls_and_a_box_is_marked(browser, show_models):
    size = (12, 1, 12)
    rim = box_hulls(((-6, -0.5, -6), (-4, 0.5, 6)), ((4, -0.5, -6), (6, 0.5, 6)))
    drawn = []
    for shape, words in ((rim, "collision shape"), ("", "box")):
        union = part("Pit", (0, 0, 0), size, "UnionOperation", shape + vector("InitialSize", size))
        show_models(model(), model(union))
        drawn.append(survey_scene(browser)["drawn"])
        assert f"{words} in place of a mesh" in browser.texts(".key")
    assert 0.3 < drawn[0] / drawn[1] < 0.6


def test_what_is_added_wins_over_what_it_replaces(browser, show_models):
    old = model(part("Floor", (0, 0, 0), (30, 1, 20)))
    new = model(*(part(f"Seat{z}", (0, 0, z), (30, 1, 10), "Seat") for z in (-5, 5)))
    show_models(old, new)
    pixels = survey_scene(browser)
    assert {"added", "removed"} <= set(browser.texts(".key"))
    assert pixels["green"] > 0.97 * pixels["drawn"]


def test_opens_close_with_both_positions_in_view(browser, show_models):
    def row(x):
        parts = (part(f"P{z}", (x, 0, 5 * z)) for z in range(6))
        return model(part("Ground", (0, -10, 0), (2000, 1, 2000)), item("Model", "Row", *parts))

    show_models(row(0), row(120))
    pixels = survey_scene(browser)
    assert pixels["blue"] > 500
    assert pixels["span"] > 0.75
    assert pixels["atBorder"] == 0


def test_a_new_parent_has_a_colour_and_rounding_has_none(browser, show_models):
    def place(x, is_moved):
        cart = item("Model", "Cart", part("Wheel", (9, 0, 0)), part("Axle", (9, 6, 0)))
        first = item("Folder", "First", part("Rock", (x, 0, 0)), "" if is_moved else cart)
        second = item("Folder", "Second", part("Tree", (0, 0, 9)), cart if is_moved else "")
        return model(first, second)

    show_models(place(1, False), place(1.0000002, True))
    pixels = survey_scene(browser)
    assert pixels["violet"] > 1000
    assert pixels["blue"] == pixels["amber"] == 0
    assert browser.texts(".row.resaved .name") == ["Rock"]


def test_a_roof_over_the_changes_is_cut_off(browser, show_models):
    house = [part("Floor", (0, -3, 0), (60, 1, 60)), part("Roof", (0, 8, 0), (60, 1, 60))]
    show_models(model(*house), model(*house, part("Table", size=(8, 4, 8))))
    assert survey_scene(browser)["green"] > 5000
    assert "Cut off above" in browser.texts("#legend")[0]
    browser.click("#cut")
    assert survey_scene(browser)["green"] == 0, "it shows only faintly through the roof"


def test_a_part_too_far_away_to_see_is_a_dot(browser, show_models):
    tiny = (0.1, 0.1, 0.1)
    parts = [part(name, (0, y, 0), tiny) for name, y in (("Low", -500), ("Mid", 0), ("Top", 500))]
    show_models(model(), model(*parts))
    assert survey_scene(browser)["green"] > 40
    x, y = browser.evaluate("""const {camera} = page.pictures.scene;
        const box = canvas.getBoundingClientRect();
        const [across, up, back] = camera.axes().map(axis => -dot(axis, camera.eye()));
        const scale = box.height / 2 / HALF_VIEW / -back;
        [box.x + box.width / 2 + across * scale, box.y + box.height / 2 - up * scale]""")
    browser.click_at(x, y)
    assert browser.texts(SELECTED) == ["Mid"]


def test_terrain_marks_added_dug_and_repainted_voxels(browser, show_models):
    def flat(x, y, z):
        return GRASS if y < 4 else AIR

    def edited(x, y, z):
        if 12 <= z < 20 and x // 8 == 0 and y < 7:
            return GRASS
        if 12 <= z < 20 and x // 8 in (1, 3) and y in (2, 3):
            return AIR if x // 8 == 1 else SAND
        return flat(x, y, z)

    show_models(terrain(flat), terrain(edited))
    pixels = survey_scene(browser)
    assert min(pixels["green"], pixels["red"], pixels["amber"]) > 1000
    assert browser.texts(".key") == ["dug out", "repainted", "terrain added"]
    assert "192 voxels added" in browser.texts("#details")[0]
    browser.click("#views button", "Old")
    pixels = survey_scene(browser)
    assert pixels["drawn"] > 50_000
    assert pixels["red"] == 0


def test_says_so_without_webgl(browser, show):
    source = "HTMLCanvasElement.prototype.getContext = () => null"
    script = browser.call("Page.addScriptToEvaluateOnNewDocument", source=source)
    show(*SAMPLE)
    browser.call("Page.removeScriptToEvaluateOnNewDocument", **script)
    assert "needs WebGL" in failures_of(browser)[0]
    browser.press("J")
    assert browser.texts(".properties td")[:2] == ["60", "80"]


def test_parts_that_cannot_be_drawn_are_still_listed(browser, show_models):
    show_models(part("P"), part("P", size=("NAN", "INF", 0)))
    assert browser.texts(".properties tbody th")[0] == "Size"


def shop(title, *, is_visible=True):
    by_order = value("token", "SortOrder", 2)
    edges = "".join(udim(f"Padding{edge}", 10) for edge in ("Left", "Top", "Right", "Bottom"))
    cells = udim2("CellSize", (0, 100, 0, 40)) + udim2("CellPadding", (0, 20, 0, 5))
    picture = value("Content", "Image", "<url>rbxassetid://77</url>")
    icons = [gui("ImageLabel", f"Icon{n}", (0, 1, 0, 1), properties=picture) for n in range(4)]
    grid = item("UIGridLayout", "Grid", properties=cells)
    window = gui(
        "Frame",
        "Window",
        (0, 400, 0.5, -60),
        item("UIPadding", "Padding", properties=edges),
        item("UICorner", "Corner", properties=udim("CornerRadius", 12)),
        item("UIStroke", "Stroke", properties=value("float", "Thickness", 3)),
        item("UIListLayout", "List", properties=by_order + udim("Padding", 6)),
        gui(
            "Frame", "Goods", (1, 0, 0, 90), grid, *icons, properties=value("int", "LayoutOrder", 2)
        ),
        gui("TextLabel", "Title", (1, 0, 0, 30), Text=title),
        properties=udim2("Position", (0.5, 0, 0.5, 0))
        + value("Vector2", "AnchorPoint", X=0.5, Y=0.5)
        + value("bool", "Visible", str(is_visible).lower()),
    )
    return item("ScreenGui", "Shop", window)


def test_a_gui_is_laid_out_before_and_after_with_its_changes_outlined(browser, show_models):
    show_models(shop("Shop"), shop("<b>Sale</b>"))
    assert browser.texts("figure .gui-text") == ["Shop", "<b>Sale</b>"]
    assert browser.texts("figure.new .gui-image") == ["image 77"] * 4
    assert browser.texts(".outlined.edited") == ["Shop", "<b>Sale</b>"]
    rectangles = browser.evaluate("""Object.fromEntries(
        [...document.querySelectorAll("figure.new .gui-box")].map(e => [
            e.title.split(" ")[1], [e.offsetLeft, e.offsetTop, e.offsetWidth, e.offsetHeight]]))""")
    assert rectangles["Window"] == [440, 210, 400, 300]
    assert rectangles["Title"] == [10, 10, 380, 30]
    assert rectangles["Goods"] == [10, 46, 380, 90]
    assert rectangles["Icon2"] == [240, 0, 100, 40]
    assert rectangles["Icon3"] == [0, 45, 100, 40]
    radius, shadow = browser.evaluate("""const {borderRadius, boxShadow} =
        getComputedStyle(document.querySelector('[title="Frame Window"] > .gui-face'));
        [borderRadius, boxShadow]""")
    assert (radius, shadow) == ("12px", "rgb(0, 0, 0) 0px 0px 0px 3px")
    browser.click("figure.new .gui-image")
    assert browser.texts(SELECTED) == ["Icon0"]


def test_a_change_in_a_hidden_gui_is_brought_into_view(browser, show_models):
    show_models(shop("Shop", is_visible=False), shop("Sale", is_visible=False))
    assert browser.texts(".outlined") == ["Shop", "Sale"]
    assert "hidden in the file" in browser.texts("#legend")[0]


def test_fits_a_phone(browser, show):
    browser.resize(390, 780)
    try:
        show(*SAMPLE)
        assert browser.evaluate("document.documentElement.scrollWidth") == 390
        (_, legend_top, *_), *_ = boxes_of(browser, "#legend")
        for x, y, width, height in boxes_of(browser, "header button, #picture-tools button"):
            assert x + width <= 390
            assert y + height <= legend_top

        distance = "page.pictures.scene.camera.pose.distance"
        before = browser.evaluate(distance)
        (_, y, _, height), *_ = boxes_of(browser, "#canvas")
        for kind, reach in (("Start", 40), ("Move", 80), ("End", 80)):
            fingers = [{"x": 195 + side * reach, "y": y + height / 2} for side in (-1, 1)]
            browser.call("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=fingers)
            browser.wait_for_frame()
        assert browser.evaluate(distance) == pytest.approx(before / 2, rel=0.05)

        browser.click(".entry .subject", "Drive")
        assert min(width for _, _, width, _ in boxes_of(browser, "td.code")) > 320
        assert browser.texts(".number.removed, .number.added") == ["6", "6"]
        browser.click("#show-tree")
        assert browser.texts(SELECTED) == ["Drive"]
    finally:
        browser.resize(1200, 720)
