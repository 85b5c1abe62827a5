"""Reading and copying code in a report."""

import pytest
from page_models import item, save
from page_probes import SELECTED, boxes_of, failures_of

LINES = [f"\tstep({number})" if number % 5 else "" for number in range(1, 42)]


@pytest.fixture
def show_scripts(show_models):
    return lambda *sources: show_models(*(item("Script", "S", Source=text) for text in sources))


def pasted(browser):
    browser.evaluate("""document.onpaste = (event) => {
        window.pasted = event.clipboardData.getData("text/plain");
        event.preventDefault();
    }; search.focus()""")
    browser.paste()
    return browser.evaluate("search.blur(); window.pasted")


def test_a_missing_last_newline_is_a_note(browser, show_scripts):
    show_scripts("print(1)", "print(1)\nprint(2)")
    assert failures_of(browser) == []
    assert browser.texts("td.code[data-new]") == ["print(1)", "print(2)"]
    assert browser.texts("td.remark") == ["\\ no newline at the end"] * 2


def test_scripts_stand_side_by_side_and_unfold(browser, show_scripts):
    edited = [*LINES[:20], "\tleap(21)", "rest()", *LINES[21:]]
    show_scripts("\n".join(LINES), "\n".join(edited))
    assert browser.texts(".text tr:has(.removed) td") == ["21", "\tstep(21)", "21", "\tleap(21)"]
    assert browser.texts(".text tr:has(.absent) td") == ["", "", "22", "rest()"]
    assert browser.texts("td.removed mark") == ["step"]
    for _ in range(2):
        browser.click(".fold button", "16 unchanged lines")
    assert browser.texts("td.code[data-old]") == LINES
    assert browser.texts("td.code[data-new]") == edited
    assert browser.texts(".text tr:last-child .number") == ["41", "42"]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_copies_the_exact_source(browser, show, tmp_path, ending):
    old = ending.join(["do -- a·b→c", *LINES, "    last()", "end"])
    new = old.replace("do", "repeat").replace("    last", "\tlast")
    files = [
        save(tmp_path / f"{n}.rbxmx", item("Script", "S", Source=text))
        for n, text in enumerate((old, new))
    ]
    show(*files, "--raw")  # Otherwise CRLF is noise, and is read as LF.
    assert len(browser.texts(".fold")) == 1
    for side, source in (("old", old), ("new", new)):
        browser.click(".copy", side)
        assert pasted(browser) == source
        (x, y, *_), *_, (_, last_y, width, _) = boxes_of(browser, f"td.code[data-{side}]")
        browser.drag([x + 2, y + 10], [x + width - 20, last_y + 10])
        browser.copy()
        assert pasted(browser) == source
    browser.evaluate("""const cells = document.querySelectorAll("td.code[data-new]");
        getSelection().setBaseAndExtent(cells[1].firstChild, 3, cells[2].firstChild, 5)""")
    browser.copy()
    assert pasted(browser) == f"ep(1){ending}\tstep"


def test_keys_step_through_the_hunks_of_all_scripts(browser, show_models):
    def model(word):
        long = "\n".join([f"{word}_first()", *LINES, f"{word}_last(1)\n"])
        scripts = (
            item("Script", "A", Source=long),
            item("Script", "B", Source=f"x = '{word * 2}'\n"),
        )
        return item("Folder", "F", *scripts)

    show_models(model("old"), model("new"))
    stops = []
    for key in "nnnpp":
        browser.press(key)
        stops.append(browser.texts(f"{SELECTED}, .current .code.added"))
    first, last, other = ["A", "new_first()"], ["A", "new_last(1)"], ["B", "x = 'newnew'"]
    assert stops == [first, last, other, last, first]


def test_names_and_sources_stay_text(browser, show_models):
    markup = '</script><!--<script><img src=x>&amp;"\\'
    text, shown = markup + "\x1b\u202e", markup + "\\x1B\\u{202E}"
    page = show_models(item("Folder", "F"), item("Folder", "F", item("Script", text, Source=text)))
    assert not {"\x1b", "\u202e"} & set(page.read_text())
    assert "<img src=x>" in browser.texts(".entry")[0]
    browser.press("J")
    browser.reload()
    assert browser.texts(f"{SELECTED}, td.code") == [shown, shown]
    browser.click(".copy")
    assert pasted(browser) == text
    assert browser.evaluate("document.images.length") == 0
    policy = browser.evaluate("document.querySelector('meta[http-equiv]').content")
    assert policy.startswith("default-src 'none'; script-src 'sha256-")
    assert "unsafe" not in policy
