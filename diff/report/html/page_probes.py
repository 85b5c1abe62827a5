"""Reads off the page what a user sees in it."""

import json
from typing import Any

from browser import Driver

SAMPLE = ["testdata/sample/old.rbxmx", "testdata/sample/new.rbxmx"]
SELECTED = '.row[aria-selected="true"] .name'

# WebGL keeps a picture only until the end of the frame that drew it.
SURVEY_SCENE = """new Promise(done => {
    const canvas = document.querySelector("#canvas");
    canvas.dispatchEvent(new WheelEvent("wheel")); // Zooms by nothing.
    requestAnimationFrame(() => {
        const {width, height} = canvas;
        const copy = new OffscreenCanvas(width, height).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        const {data} = copy.getImageData(0, 0, width, height);
        const found = {red: 0, green: 0, blue: 0, amber: 0, violet: 0, drawn: 0, atBorder: 0};
        const [low, high] = [[1, 1], [0, 0]];
        for (let i = 0; i < data.length; i += 4) {
            if (data[i + 3] === 0) continue;
            const [r, g, b] = [data[i], data[i + 1], data[i + 2]];
            const [x, y] = [i / 4 % width, Math.floor(i / 4 / width)];
            const colour = r > 2 * Math.max(g, b) ? "red" : g > 1.5 * Math.max(r, b) ? "green"
                : r > 1.3 * g && b > 1.8 * g ? "violet" : b > 1.5 * Math.max(r, g) ? "blue"
                : g > 2.5 * b && r > g ? "amber" : "";
            ++found.drawn;
            if (!colour) continue;
            ++found[colour];
            found.atBorder += x === 0 || y === 0 || x === width - 1 || y === height - 1;
            [x / width, y / height].forEach((share, axis) => {
                low[axis] = Math.min(low[axis], share);
                high[axis] = Math.max(high[axis], share);
            });
        }
        done({...found, span: Math.max(high[0] - low[0], high[1] - low[1])});
    });
})"""


def survey_scene(browser: Driver) -> Any:
    """Counts pixels by colour. `span` is the share of the view that the coloured ones cross."""
    browser.settle()
    return browser.evaluate(SURVEY_SCENE)


def boxes_of(browser: Driver, selector: str) -> Any:
    """The x, y, width and height of each such element that is displayed."""
    return browser.evaluate(f"""[...document.querySelectorAll({json.dumps(selector)})]
        .filter(e => e.checkVisibility()).map(e => e.getBoundingClientRect())
        .map(box => [box.x, box.y, box.width, box.height])""")


def failures_of(browser: Driver) -> list[str]:
    return browser.texts("#status, .failure, #no-picture")
