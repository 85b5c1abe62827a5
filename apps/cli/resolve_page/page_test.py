"""The page of `git resolve --browser`, in Chromium."""

from contextlib import contextmanager
from pathlib import Path

import pytest
from cli_support import car, item, run
from diff.report.html.browser import Browser
from git_support import commit, diverge, git, holds
from merge_models import At, Node, Size, as_xml
from resolver_support import eventually, serving

pytestmark = pytest.mark.usefixtures("repository")
FILE = "car.rbxmx"
OURS, THEIRS = car(seat=0.25, Reflectance=0.25), car(seat=0.5, Reflectance=0.75, Locked=True)
MIXED = car(seat=0.5, Reflectance=0.25, Locked=True)  # Ours' Body, and theirs' Seat.


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    running = Browser(tmp_path_factory.mktemp("profile"))
    # The report's own tests cover its 3D view, which is slow without a graphics card.
    no_3d = "HTMLCanvasElement.prototype.getContext = () => null"
    running.call("Page.addScriptToEvaluateOnNewDocument", source=no_3d)
    yield running
    running.close()


class Page:
    def __init__(self, browser, resolver):
        self.browser, self.ending = browser, resolver.ending

    def text(self, selector):
        eventually(lambda: self.browser.evaluate("document.body.ariaBusy === 'false'"))
        return "\n".join(self.browser.texts(selector))

    def shows(self, selector, text):
        eventually(lambda: text in self.text(selector))

    def click(self, text, selector="button:enabled"):
        self.shows(selector, text)
        self.browser.click(selector, text)


@contextmanager
def page_of(browser):
    with serving() as resolver:
        browser.visit(resolver.link)
        yield Page(browser, resolver)
        assert browser.events_of("Runtime.exceptionThrown") == []
        browser.visit("about:blank")


def conflict(ours=OURS, theirs=THEIRS, base=None):
    run("git", "install")
    diverge(FILE, ours, theirs, base)
    git("merge", "topic", status=1)


def is_staged():
    return git("ls-files", "--unmerged") == git("diff", "--name-only") == ""


def test_answers_outlast_a_reload_and_save_stages_the_file(browser):
    conflict()
    with page_of(browser) as page:
        page.shows("#progress", "2 conflicts left")
        assert page.text(".row pre").split() == ["0", "0.25", "0.75"]
        assert "Theirs: topic" in page.text(".heading")
        assert browser.evaluate("document.querySelector('#actions .primary').disabled")
        page.click("Take ours")
        page.shows("#question h2", "Car.Seat")
        browser.reload()
        page.shows("#progress", "1 conflict left")
        browser.press("t")
        page.shows("#progress", "Nothing is left")
        assert not is_staged()
        page.click("Save and stage")
        page.shows("#ending", "git commit")
        assert "settled and staged" in page.ending()
    assert is_staged()
    assert holds(FILE, MIXED)


def test_an_answer_can_be_taken_back_and_the_rest_left_for_the_terminal(browser):
    conflict()
    with page_of(browser) as page:
        page.click("Take theirs")
        page.shows("#question h2", "Car.Seat")
        page.click("Take theirs")
        page.shows("#progress", "Nothing is left")
        page.click("Car.Body", "#questions button")
        page.shows("#question h2", "Car.Body")
        page.click("Take theirs")
        page.shows("#progress", "1 conflict left")
        page.click("Finish later")
        assert "answers are kept" in page.ending(1)
    run("git", "resolve", "--ours")
    assert holds(FILE, MIXED)


def test_conflicts_with_one_cause_can_be_shown_and_answered_apart(browser):
    def wheels(left, right):
        parts = [item("Part", "Left", Reflectance=left), item("Part", "Right", Reflectance=right)]
        return item("Model", "Wheels", *parts)

    conflict(wheels(0.25, 0.25), wheels(0.5, 0.5), wheels(0, 0))
    shown = "document.querySelector('iframe.theirs').contentDocument.body.innerText"
    with page_of(browser) as page:
        page.click("What each side changed")
        eventually(lambda: "Wheels.Left" in browser.evaluate(shown))
        page.click("Show", ".row + .row button")
        eventually(lambda: "Wheels.Right" in browser.evaluate(shown))
        page.click("Ours", ".row + .row button")
        page.shows("#progress", "1 conflict left")
        page.click("Theirs", ".row button")
        page.click("Save and stage")
        page.ending()
    assert holds(FILE, wheels(0.5, 0.25))


def script(first, last):
    source = f"{first}\r\n-- one\r\n-- two\r\n{last}\r\n"
    return item("Script", "<b>Drive", Source=source).replace("\r", "&#13;")


def test_a_script_is_edited_until_its_markers_are_gone_and_keeps_its_line_ends(browser):
    conflict(script("ours()", "z()"), script("theirs()", "end_()"), script("a()", "z()"))
    with page_of(browser) as page:
        page.shows("#question h2", "<b>Drive")
        page.click("Edit the script")
        page.click("Use this script")
        page.shows("#source-problem", "Line 1 still has the conflict marker")
        browser.evaluate("source.value = source.value.replace(/<{7}[^]*>{7}.*/, 'mine()')")
        page.click("Use this script")
        page.shows("#questions .badge", "edited")
        page.click("Save and stage")
        page.ending()
    assert holds(FILE, script("mine()", "end_()"))


def test_work_done_in_studio_meanwhile_is_shown_and_can_be_kept(browser):
    conflict()
    with page_of(browser) as page:
        page.click("Take ours")
        page.shows("#question h2", "Car.Seat")
        page.click("Take theirs")
        page.shows("#progress", "Nothing is left")
        Path(FILE).write_text(Path(FILE).read_text().replace(">Car<", ">Racer<", 1))
        page.click("Save and stage")
        page.shows("#notices", "Racer")
        assert not is_staged()
        page.click("Keep those changes")
        page.ending()
    assert holds(FILE, MIXED.replace(">Car<", ">Racer<"))


def test_it_goes_from_file_to_file_and_one_may_be_removed(browser):
    run("git", "install")
    commit("van.rbxm", car())
    diverge(FILE, car(seat=0.25), car(seat=0.5))
    commit("van.rbxm", OURS)
    git("checkout", "topic")
    git("rm", "van.rbxm")
    commit()
    git("merge", "main", status=1)
    with page_of(browser) as page:
        page.click("Take ours")
        page.shows("#progress", "Nothing is left")
        page.click("Save and stage")
        page.shows("#question h2", "ours removed this file")
        page.click("Take ours")
        page.shows("#progress", "Nothing is left")
        page.click("Save and stage")
        page.ending()
    assert is_staged()
    assert holds(FILE, car(seat=0.5))
    assert not Path("van.rbxm").exists()


def test_the_three_pictures_are_aimed_at_the_right_namesake(browser):
    def posts(height):
        parts = [
            Node("Part", "Post", key=str(x), CFrame=At(x), size=Size(1, tall, 1))
            for x, tall in ((0, 2), (4, height), (8, 4))
        ]
        return as_xml(Node("", "file", Node("Model", "Fence", *parts)))

    conflict(posts(6), posts(9), posts(3))
    frames = "[...document.querySelectorAll('iframe')].map(frame => frame.contentDocument)"
    with page_of(browser) as page:
        page.shows("#question h2", "Fence.Post (#2 of 3)")
        pictures = f"{frames}.map(page => page.getElementById('picture').checkVisibility())"
        eventually(lambda: browser.evaluate(pictures) == [True] * 3)
        views = f"{frames}.map(it => it.querySelector('#views [aria-pressed=true]').textContent)"
        assert browser.evaluate(views) == ["Old", "New", "New"]
        page.click("What each side changed")
        texts = f"{frames}.map(page => page.body.innerText)"
        eventually(lambda: "1, 6, 1" in browser.evaluate(texts)[1])
        eventually(lambda: "1, 9, 1" in browser.evaluate(texts)[2])
