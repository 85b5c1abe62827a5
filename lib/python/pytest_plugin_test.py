import pytest

from conftest import item, model

ANCHORED = '<bool name="Anchored">true</bool>'


@pytest.fixture
def suite(pytester):
    def run(source, *arguments, part=""):
        pytester.path.joinpath("part.rbxmx").write_bytes(model(item("Part", "Door", part)))
        pytester.makepyfile(door_test=source)
        return pytester.runpytest("-p", "goldendiff.pytest_plugin", *arguments)

    return run


ONE_TEST = "def test_door(golden): golden('part.rbxmx')"


def goldens(pytester):
    return sorted(pytester.path.glob("__goldens__/door_test/*"))


def test_a_missing_golden_fails_until_it_is_accepted(suite, pytester):
    result = suite(ONE_TEST)
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["*test_door.golden does not exist", "*pytest --golden-update"])
    assert not goldens(pytester)
    suite(ONE_TEST, "--golden-update").assert_outcomes(passed=1)
    suite(ONE_TEST).assert_outcomes(passed=1)


def test_a_change_fails_with_its_diff_and_writes_nothing(suite, pytester):
    suite(ONE_TEST, "--golden-update")
    (golden,) = goldens(pytester)
    stored = golden.read_text()
    result = suite(ONE_TEST, part=ANCHORED)
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["*Anchored*false*true*"])
    assert golden.read_text() == stored
    suite(ONE_TEST, "--golden-update", part=ANCHORED)
    assert "Anchored: true" in golden.read_text()


def test_an_update_keeps_a_passing_golden_and_replaces_a_damaged_one(suite, pytester):
    suite(ONE_TEST, "--golden-update")
    (golden,) = goldens(pytester)
    clean = golden.read_bytes()
    golden.write_bytes(clean.replace(b"\n", b"\r\n"))
    suite(ONE_TEST, "--golden-update").assert_outcomes(passed=1)
    assert b"\r\n" in golden.read_bytes()
    golden.write_bytes(clean + b"  Size: Vector3(\n")
    suite(ONE_TEST).assert_outcomes(failed=1)
    suite(ONE_TEST, "--golden-update")
    assert golden.read_bytes() == clean


def test_an_option_that_the_test_drops_no_longer_hides_changes(suite):
    ignoring = "def test_door(golden): golden('part.rbxmx', ignore='Anchored')"
    suite(ignoring, "--golden-update")
    suite(ignoring, part=ANCHORED).assert_outcomes(passed=1)
    suite(ONE_TEST, part=ANCHORED).assert_outcomes(failed=1)


def test_each_call_has_its_own_file(suite, pytester):
    source = """
        import pytest

        class TestDoor:
            @pytest.mark.parametrize("path", ["../a", "..?a"])
            def test_it(self, golden, path):
                golden("part.rbxmx")
                golden("part.rbxmx")
                golden("part.rbxmx", "open")
    """
    suite(source, "--golden-update").assert_outcomes(passed=2)
    assert len(goldens(pytester)) == 6


def test_a_name_serves_one_call(suite):
    source = "def test_door(golden): golden('part.rbxmx', 'a'); golden(b'', 'a')"
    suite(source, "--golden-update").stdout.fnmatch_lines(["*test_door.a.golden already*"])


def test_an_update_keeps_comments_and_a_unit_does_not_pass_unchecked(suite, pytester):
    suite(ONE_TEST, "--golden-update")
    (golden,) = goldens(pytester)
    golden.write_text(golden.read_text() + "# why\n")
    suite(ONE_TEST, "--golden-update", part=ANCHORED).assert_outcomes(passed=1)
    assert golden.read_text() == "#goldendiff 1\n# why\n\nPart Door\n  Anchored: true\n"
    golden.write_text(golden.read_text() + "#+unit: Window\n")
    suite(ONE_TEST, part=ANCHORED).assert_outcomes(failed=1)
