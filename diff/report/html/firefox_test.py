"""The page's main paths in Firefox. `./dev browsers` runs it."""

import pytest
from firefox import Firefox
from page_models import gui, item, save
from page_probes import SAMPLE, SELECTED, boxes_of, failures_of, survey_scene


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    started = Firefox(tmp_path_factory.mktemp("firefox"))
    yield started
    started.close()


@pytest.fixture
def open_models(firefox, write_report, tmp_path):
    def open_report(old, new):
        firefox.open(write_report(save(tmp_path / "a.rbxmx", old), save(tmp_path / "b.rbxmx", new)))

    return open_report


def test_steps_searches_and_goes_back(firefox, write_report):
    firefox.open(write_report(*SAMPLE))
    assert len(firefox.texts(".entry")) == 7
    firefox.click(".entry .subject", "Scoop")
    firefox.press("/", *"color", "Enter", "Escape")
    assert firefox.texts(SELECTED) == ["Hood"]
    firefox.click("#theme")
    firefox.call("WebDriver:Refresh")
    assert firefox.texts(SELECTED) == ["Hood"]
    assert firefox.evaluate("document.documentElement.dataset.theme") == "dark"
    firefox.call("WebDriver:Back")
    assert firefox.texts(SELECTED) == ["Scoop"]
    firefox.press("n")
    assert firefox.texts(".current mark") == ["Throttle", "ThrottleFloat"]
    assert failures_of(firefox) == []


def test_draws_and_picks_in_3d(firefox, write_report):
    firefox.open(write_report(*SAMPLE))
    assert failures_of(firefox) == []
    pixels = survey_scene(firefox)
    assert min(pixels[colour] for colour in ("red", "green", "blue", "amber", "violet")) > 50
    firefox.click("#canvas")
    assert len(firefox.texts(SELECTED)) == 1


def test_draws_a_gui(firefox, open_models):
    open_models(*(gui("TextButton", "Buy", (0, 120, 0, 40), Text=text) for text in ("Buy", "Sell")))
    assert firefox.texts(".outlined") == ["Buy", "Sell"]
    for _, _, width, height in boxes_of(firefox, ".outlined"):
        assert (width, height) == pytest.approx((240, 80), abs=1)


def test_copies_the_exact_source(firefox, open_models):
    old = "do\n" + "\tstep()\n\n" * 20 + "    last()\nend"
    new = old.replace("do", "repeat").replace("    last", "\tlast")
    open_models(item("Script", "S", Source=old), item("Script", "S", Source=new))
    firefox.evaluate("""void (document.onpaste = (event) => {
        document.title = JSON.stringify(event.clipboardData.getData("text/plain"));
        event.preventDefault();
    })""")

    def pasted():
        firefox.click("#search")
        firefox.hold("Control", "v")
        return firefox.evaluate("JSON.parse(document.querySelector('title').textContent)")

    firefox.click(".copy", "old")
    assert pasted() == old
    (x, y, *_), *_, (_, last_y, width, _) = boxes_of(firefox, "td.code[data-new]")
    firefox.drag([x + 2, y + 10], [x + width - 20, last_y + 10])
    firefox.hold("Control", "c")
    assert pasted() == new
